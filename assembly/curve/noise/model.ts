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
export function makeGaussian(rate: usize, weight: usize, count: i32): f64 {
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
