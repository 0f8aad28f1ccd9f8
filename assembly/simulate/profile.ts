// Noise-free signals, averaged over each bin. `bins` points at three arrays of `count` f64, one after another: the
// centres in increasing order, the widths and the exposures. Signals are in units of the quiescent level.
import { at, put, skip } from "../math/arrays";

/** A pulse is cut off where it has fallen to 2 to the minus this. */
const HALVINGS: f64 = 12;
const MOST_SAMPLES: f64 = 24;
/** A pulse counts as seen only if the bins catch it above this share of its height. */
const SEEN_SHARE: f64 = 0.3;

/** Twice the expected log-likelihood ratio, for each second, of a Poisson `rate` against `quiet`. */
function divergence(rate: f64, quiet: f64): f64 {
  return 2 * (rate > 0 ? rate * Math.log(rate / quiet) - rate + quiet : quiet);
}

function flank(halfWidths: f64, power: f64): f64 {
  const halvings = power === 2 ? halfWidths * halfWidths : Math.exp(power * Math.log(halfWidths));
  return Math.exp(-Math.LN2 * halvings);
}

/**
 * Adds height x 2^-|(t - peak) / half width|^power, with a half width and a power for each side. Gives its expected
 * deviance over a source of `level` on a `background`, both in counts a second, or 0 if only its foot is observed.
 */
export function addPulse(
  signal: usize,
  bins: usize,
  count: i32,
  peak: f64,
  height: f64,
  rise: f64,
  risePower: f64,
  decay: f64,
  decayPower: f64,
  level: f64,
  background: f64,
): f64 {
  const start = peak - rise * Math.pow(HALVINGS, 1 / risePower);
  const end = peak + decay * Math.pow(HALVINGS, 1 / decayPower);
  let total: f64 = 0;
  let highest: f64 = 0;
  for (let bin = 0; bin < count; bin++) {
    const width = at(skip(bins, count), bin);
    const from = max(start, at(bins, bin) - width / 2);
    const length = min(end, at(bins, bin) + width / 2) - from;
    if (from > end) break;
    if (length <= 0) continue;
    const samples = min(MOST_SAMPLES, ceil((2 * length) / (from < peak ? rise : decay)));
    let shares: f64 = 0;
    for (let sample: f64 = 0.5; sample < samples; sample++) {
      const offset = from + (length * sample) / samples - peak;
      const share = offset < 0 ? flank(-offset / rise, risePower) : flank(offset / decay, decayPower);
      shares += share;
      highest = max(highest, share);
    }
    const added = (height * shares * length) / (samples * width);
    put(signal, bin, at(signal, bin) + added);
    total += at(skip(bins, 2 * count), bin) * divergence(level * (1 + added) + background, level + background);
  }
  return highest < SEEN_SHARE ? 0 : total;
}

/** Adds amplitude x sin(2 pi (t / period + phase)). */
export function addWave(signal: usize, bins: usize, count: i32, period: f64, phase: f64, amplitude: f64): void {
  for (let bin = 0; bin < count; bin++) {
    const half = (Math.PI * at(skip(bins, count), bin)) / period;
    const wave = Math.sin(2 * Math.PI * (at(bins, bin) / period + phase));
    put(signal, bin, at(signal, bin) + (amplitude * wave * Math.sin(half)) / half);
  }
}

/** Multiplies `brightness` by 1 + signal, or by 0 where that is negative. */
export function modulate(brightness: usize, signal: usize, count: i32): void {
  for (let bin = 0; bin < count; bin++) put(brightness, bin, at(brightness, bin) * max(0, 1 + at(signal, bin)));
}

/** The expected deviance of level x brightness + background against its own mean. */
export function deviance(brightness: usize, bins: usize, count: i32, level: f64, background: f64): f64 {
  const exposure = skip(bins, 2 * count);
  let seconds: f64 = 0;
  let weighted: f64 = 0;
  for (let bin = 0; bin < count; bin++) {
    seconds += at(exposure, bin);
    weighted += at(exposure, bin) * at(brightness, bin);
  }
  const mean = (level * weighted) / seconds + background;
  let total: f64 = 0;
  for (let bin = 0; bin < count; bin++) {
    total += at(exposure, bin) * divergence(level * at(brightness, bin) + background, mean);
  }
  return total;
}
