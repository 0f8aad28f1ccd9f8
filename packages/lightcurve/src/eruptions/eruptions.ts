import { exp } from "@flarescope/wasm";
import { evaluateShape } from "../fit/solve.ts";
import type { LightCurve } from "../light-curve.ts";
import { type Noise, noiseModel } from "../noise.ts";
import { binEnd, binStart, type Estimate, type Series, withSeries } from "../series.ts";
import { averageOf } from "./average.ts";
import { type BandEruptions, type EnergyDependence, energyDependence, measureBand } from "./energy.ts";
import { findCandidates } from "./find.ts";
import { fitPeak, type Guess, type Peak } from "./peak.ts";
import { meanRecurrence } from "./recurrence.ts";

/** `fast-rise` decays over 1.5 times slower than it rises, at 3 sigma. `unclear` is too faint or too narrow to say. */
export type EruptionShape = "symmetric" | "fast-rise" | "slow-rise" | "unclear";

export interface Eruption extends Peak {
  /** Of its brighter half against the quiet level, not allowing for the search. */
  readonly sigma: number;
  /** False if it is still above half its height at an end of the curve. */
  readonly whole: boolean;
  /** Decay time over rise time, from a fit with one width for each side. */
  readonly asymmetry: Estimate;
  readonly shape: EruptionShape;
}

/** A number that is undefined for the curve is NaN. */
export interface Eruptions {
  /** In time order. One cut by an end of the curve is listed only beside a whole one. */
  readonly eruptions: readonly Eruption[];
  /** The rate between eruptions; with none, the curve's mean rate. */
  readonly quiescentRate: number;
  /** The mean FWHM of the whole eruptions. */
  readonly widthSeconds: number;
  /** The mean time from one peak to the next. */
  readonly recurrenceSeconds: number;
  /** Width over recurrence time. */
  readonly dutyCycle: number;
  /** Of all the whole eruptions together. */
  readonly shape: EruptionShape;
  /** Empty without eruptions. */
  readonly bands: readonly BandEruptions[];
  readonly energy?: EnergyDependence;
}

/** An eruption is fitted out to this many of its widths, or halfway to its neighbour. */
const REACH = 8;
/** The log of 1.5. */
const LOPSIDED = 0.405;

function shapeOf({ value, error }: Estimate): EruptionShape {
  if (Math.abs(value) > Math.max(LOPSIDED, 3 * error)) return value > 0 ? "fast-rise" : "slow-rise";
  return Math.abs(value) <= LOPSIDED && error < LOPSIDED ? "symmetric" : "unclear";
}

function fitCandidates(series: Series) {
  const { noise, bins } = series;
  const { level, candidates } = findCandidates(series);
  const fitted = candidates.flatMap(({ from, to, height, sigma, turns }, index) => {
    const [rise, fall] = [binStart(noise, from), binEnd(noise, to - 1)];
    const [before, after] = [candidates[index - 1], candidates[index + 1]];
    // Sparse sampling must still leave some quiet bins within reach.
    const earliest = Math.min(rise - REACH * (fall - rise), binStart(noise, Math.max(0, from - REACH)));
    const latest = Math.max(fall + REACH * (fall - rise), binEnd(noise, Math.min(bins, to + REACH) - 1));
    const guess: Guess = {
      start: Math.max(earliest, before ? (binEnd(noise, before.to - 1) + rise) / 2 : binStart(noise, 0)),
      end: Math.min(latest, after ? (binStart(noise, after.from) + fall) / 2 : binEnd(noise, bins - 1)),
      peakSeconds: (rise + fall) / 2,
      widthSeconds: fall - rise,
      quiescent: level,
      height,
    };
    const fit = fitPeak(series, guess);
    if (!fit || !(fit.peak.height.value > 0)) return [];
    const [peak, half] = [fit.peak.peakSeconds.value, fit.peak.widthSeconds.value / 2];
    const whole = turns && (from > 0 || peak - half > rise) && (to < bins || peak + half < fall);
    return [{ ...fit, logAsymmetry: fit.logAsymmetry(), guess, sigma, whole }];
  });
  return { level, fitted };
}

/** Finds the peaks that stand clear of a quiet level, on the curve's own bins, and fits each. Pass `noise` if you have it. */
export function measureEruptions(curve: LightCurve, noise: Noise = noiseModel(curve)): Eruptions {
  const { level, fitted } = withSeries(noise, fitCandidates);
  const whole = fitted.filter((fit) => fit.whole);
  if (whole.length === 0) {
    const none = { widthSeconds: Number.NaN, recurrenceSeconds: Number.NaN, dutyCycle: Number.NaN };
    return { eruptions: [], quiescentRate: noise.level, ...none, shape: "unclear", bands: [] };
  }
  const eruptions = fitted.map(({ peak, sigma, whole, logAsymmetry }): Eruption => {
    const ratio = exp(logAsymmetry.value);
    const shape = whole ? shapeOf(logAsymmetry) : "unclear";
    return { ...peak, sigma, whole, asymmetry: { value: ratio, error: ratio * logAsymmetry.error }, shape };
  });
  const widthSeconds = whole.reduce((sum, { peak }) => sum + peak.widthSeconds.value, 0) / whole.length;
  // A cut eruption may have peaked outside the curve.
  const timed = whole.length > 1 ? fitted.filter((fit) => fit.whole || fit.peak.peakSeconds.error > 0) : fitted;
  const peaks = timed.map(({ peak }) => peak.peakSeconds.value);
  const recurrenceSeconds = meanRecurrence(noise, peaks, widthSeconds);
  const quiescent = averageOf(eruptions.map((eruption) => eruption.quiescent)).value;
  const guesses = whole.map(({ guess, peak }) => ({
    ...guess,
    peakSeconds: peak.peakSeconds.value,
    widthSeconds: peak.widthSeconds.value,
  }));
  const bands = curve.bands?.map((band) => measureBand(curve, band, guesses, noise.level)) ?? [];
  const energy = energyDependence(curve.bands ?? [], bands);
  return {
    eruptions,
    quiescentRate: Number.isNaN(quiescent) ? level : quiescent,
    widthSeconds,
    recurrenceSeconds,
    dutyCycle: widthSeconds / recurrenceSeconds,
    shape: shapeOf(averageOf(whole.map((fit) => fit.logAsymmetry))),
    bands,
    ...(energy && { energy }),
  };
}

/** The rates of the fitted eruptions on their quiescent rate, at these times in seconds. */
export function evaluateEruptions({ eruptions, quiescentRate }: Eruptions, seconds: ArrayLike<number>): Float64Array {
  const rates = new Float64Array(seconds.length).fill(quiescentRate);
  for (const { quiescent, height, peakSeconds, widthSeconds } of eruptions) {
    const values = [0, quiescent.value + height.value - quiescentRate, peakSeconds.value, widthSeconds.value];
    for (const [index, rate] of evaluateShape({ model: "peak", values }, seconds).entries()) rates[index] += rate;
  }
  return rates;
}
