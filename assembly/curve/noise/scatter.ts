// The noise of a curve without errors, from successive differences.
import { at, put } from "../../math/arrays";
import { quantile } from "../../math/order";
import { makeGaussian, weighByVariance, weightedMean } from "./model";

/** Three times the 90th percentile of a normal's size is 4.9 sigma: beyond it, a step is the edge of an event. */
const LARGEST_STEP: f64 = 3;
/** Unless this many lone bins stand that high. Then they are the single photons of a faint source. */
const FEWEST_SPIKES = 3;
/** Rounding, as a share of the rate: the least noise that any curve has. */
const LEAST_SCATTER: f64 = 1e-7;
/** Noise is taken as skewed when its third moment is this many times its error. */
const LEAST_EVIDENCE: f64 = 2;

/** The step into `bin`, scaled to the noise of one live second. */
function stepInto(values: usize, exposure: usize, bin: i32): f64 {
  const spread = 1 / at(exposure, bin) + 1 / at(exposure, bin - 1);
  return (at(values, bin) - at(values, bin - 1)) / Math.sqrt(spread);
}

/** The size at which steps are clipped. `work` holds `count` f64. */
function stepLimit(values: usize, exposure: usize, count: i32, work: usize): f64 {
  if (count < 2) return Infinity;
  for (let bin = 1; bin < count; bin++) put(work, bin - 1, abs(stepInto(values, exposure, bin)));
  const limit = LARGEST_STEP * quantile(work, count - 1, 0.9);
  let spikes = 0;
  for (let bin = 1; bin < count - 1; bin++) {
    const rise = at(values, bin) - at(values, bin - 1);
    const fall = at(values, bin) - at(values, bin + 1);
    if (rise <= 0 || stepInto(values, exposure, bin) <= limit) continue;
    const onFlat = bin < 2 || stepInto(values, exposure, bin - 1) <= limit;
    spikes += i32(onFlat && abs(rise - fall) < rise / 2);
  }
  return limit > 0 && spikes < FEWEST_SPIKES ? limit : Infinity;
}

/** Fills `variance`, in inverse proportion to exposure, and gives the limit that steps were clipped to. */
export function scatterVariance(values: usize, exposure: usize, count: i32, variance: usize): f64 {
  const limit = stepLimit(values, exposure, count, variance);
  let total: f64 = 0;
  for (let bin = 1; bin < count; bin++) {
    const step = min(limit, abs(stepInto(values, exposure, bin)));
    total += step * step;
  }
  const perSecond = total / f64(max(1, count - 1));
  for (let bin = 0; bin < count; bin++) put(variance, bin, perSecond / at(exposure, bin));
  return limit;
}

/** The mean of a Poisson variable as skewed as the noise, in the unit of `rate`. NaN if no skew shows. */
function grossOfSkew(rate: usize, exposure: usize, count: i32, limit: f64): f64 {
  let squares: f64 = 0;
  let cubes: f64 = 0;
  for (let bin = 1; bin < count - 1; bin++) {
    const bump = at(rate, bin) - (at(rate, bin - 1) + at(rate, bin + 1)) / 2;
    if (abs(bump) * Math.sqrt(at(exposure, bin)) > 2 * limit) continue;
    squares += bump * bump;
    cubes += bump * bump * bump;
  }
  // A bump has 3/2 of the second moment of the noise, and 3/4 of the third.
  const bumps = f64(count - 2);
  const evident =
    cubes * abs(cubes) * bumps * bumps > LEAST_EVIDENCE * LEAST_EVIDENCE * 3 * squares * squares * squares;
  return evident ? (squares * squares) / (3 * bumps * cubes) : NaN;
}

/** The least of rate x exposure above 0, if every other is a whole multiple of it; otherwise NaN. */
function sizeOfCount(rate: usize, exposure: usize, count: i32): f64 {
  let least: f64 = Infinity;
  for (let bin = 0; bin < count; bin++) if (at(rate, bin) > 0) least = min(least, at(rate, bin) * at(exposure, bin));
  for (let bin = 0; bin < count; bin++) {
    const counts = (at(rate, bin) * at(exposure, bin)) / least;
    if (abs(counts - nearest(counts)) > 0.05) return NaN;
  }
  return least;
}

/** Fills `weight`, and gives the offset. */
export function noiseFromScatter(rate: usize, exposure: usize, count: i32, weight: usize): f64 {
  const limit = scatterVariance(rate, exposure, count, weight);
  const level = weightedMean(rate, exposure, count);
  const rounding = LEAST_SCATTER * level * LEAST_SCATTER * level;
  let lowest: f64 = Infinity;
  for (let bin = 0; bin < count; bin++) {
    lowest = min(lowest, at(rate, bin));
    const variance = max(at(weight, bin), rounding);
    put(weight, bin, variance > 0 ? variance : 1);
  }
  // Whole counts give the noise exactly. A clean square wave only looks like them, and has far less scatter.
  const size = lowest === 0 ? sizeOfCount(rate, exposure, count) : NaN;
  if (level * size < 4 * at(weight, 0) * at(exposure, 0)) {
    for (let bin = 0; bin < count; bin++) put(weight, bin, at(exposure, bin) / size);
    return 0;
  }
  const skewed = grossOfSkew(rate, exposure, count, limit);
  if (isNaN(skewed)) return makeGaussian(rate, weight, count);
  // Above a count a bin, a dip may be real, and must not reach below no counts at all.
  const gross = skewed * skewed > at(weight, 0) ? max(skewed, level - lowest) : skewed;
  weighByVariance(weight, count, gross);
  return gross - level;
}
