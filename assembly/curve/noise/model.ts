// Every curve is given one kind of noise: at a true net rate m, bin i has variance (m + offset) / weight[i], and
// (rate[i] + offset) weight[i] behaves as a Poisson count. Plain counts have no offset, and their exposure as weight.
// Gaussian noise is the limit of a large offset. So each statistic is written once, for Poisson counts.
import { at, dot, put, sum } from "../../math/arrays";
import { quantile } from "../../math/order";

/** In ranges of the curve. The variance then changes by 1e-4 across it, and a likelihood keeps eight digits. */
const GAUSSIAN_OFFSET: f64 = 1e4;
/** Bins are pooled until they hold this many counts before their errors or their background are believed. */
export const TRUSTED_COUNTS: f64 = 24.5;

export function weightedMean(values: usize, weight: usize, count: i32): f64 {
  return dot(values, weight, count) / sum(weight, count);
}

/** Turns the variances in `weight`, which hold at a rate of `gross - offset`, into weights. */
export function weighByVariance(weight: usize, count: i32, gross: f64): void {
  for (let bin = 0; bin < count; bin++) put(weight, bin, gross / at(weight, bin));
}

/** Turns the variances in `weight`, which do not depend on the rate, into weights, and gives the offset. */
function makeGaussian(rate: usize, weight: usize, count: i32): f64 {
  let low = at(rate, 0);
  let high = low;
  let least = at(weight, 0);
  for (let bin = 1; bin < count; bin++) {
    low = min(low, at(rate, bin));
    high = max(high, at(rate, bin));
    least = min(least, at(weight, bin));
  }
  const gross = GAUSSIAN_OFFSET * (high - low + Math.sqrt(least));
  weighByVariance(weight, count, gross);
  return gross - weightedMean(rate, weight, count);
}

/** Takes errors at their word, but for those of 0, which get the median. Gives the offset. */
export function noiseFromErrors(rate: usize, error: usize, count: i32, weight: usize): f64 {
  let stated = 0;
  for (let bin = 0; bin < count; bin++) if (at(error, bin) > 0) put(weight, stated++, at(error, bin));
  const usual = quantile(weight, stated, 0.5);
  for (let bin = 0; bin < count; bin++) {
    const sigma = at(error, bin) > 0 ? at(error, bin) : usual;
    put(weight, bin, sigma * sigma);
  }
  return makeGaussian(rate, weight, count);
}

/** Nine times the 90th percentile of a squared normal is 4.9 sigma: beyond it, a step is the edge of an event. */
const LARGEST_STEP: f64 = 9;

/**
 * Fills `variance` from successive differences, in inverse proportion to the live share of each bin.
 * It is 0 for values that never change.
 */
export function scatterVariance(values: usize, exposure: usize, width: usize, count: i32, variance: usize): void {
  for (let bin = 1; bin < count; bin++) {
    const step = at(values, bin) - at(values, bin - 1);
    const spread = at(width, bin) / at(exposure, bin) + at(width, bin - 1) / at(exposure, bin - 1);
    put(variance, bin - 1, (step * step) / spread);
  }
  const limit = count > 1 ? LARGEST_STEP * quantile(variance, count - 1, 0.9) : 0;
  let total: f64 = 0;
  for (let step = 0; step < count - 1; step++) total += limit > 0 ? min(limit, at(variance, step)) : at(variance, step);
  const full = total / f64(max(1, count - 1));
  for (let bin = 0; bin < count; bin++) put(variance, bin, (full * at(width, bin)) / at(exposure, bin));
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

/** Rounding, as a share of the rate: the least noise that any curve has. */
const LEAST_SCATTER: f64 = 1e-7;

/** For a curve without errors. Rates that stop at exactly 0 in many bins are skewed as counts are. Gives the offset. */
export function noiseFromScatter(rate: usize, exposure: usize, width: usize, count: i32, weight: usize): f64 {
  scatterVariance(rate, exposure, width, count, weight);
  const level = weightedMean(rate, exposure, count);
  const rounding = LEAST_SCATTER * level * LEAST_SCATTER * level;
  let empty = 0;
  let negative = 0;
  for (let bin = 0; bin < count; bin++) {
    empty += i32(at(rate, bin) === 0);
    negative += i32(at(rate, bin) < 0);
    const variance = max(at(weight, bin), rounding);
    put(weight, bin, variance > 0 ? variance : 1);
  }
  if (negative > 0 || 20 * empty < count || level === 0) return makeGaussian(rate, weight, count);
  // Whole counts give the noise exactly. A clean square wave only looks like them, and has far less scatter.
  const size = sizeOfCount(rate, exposure, count);
  if (level * size < 4 * at(weight, 0) * at(exposure, 0)) {
    for (let bin = 0; bin < count; bin++) put(weight, bin, at(exposure, bin) / size);
  } else weighByVariance(weight, count, level);
  return 0;
}
