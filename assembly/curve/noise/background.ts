// A measured background is as noisy as the source, and is often 0 in a bin that surely had some. It is pooled over
// neighbouring bins until it can be believed, and what noise remains is added to the curve's.
import { at, put } from "../../math/arrays";
import { TRUSTED_COUNTS, weighByVariance, weightedMean } from "./model";

/** Adds the background back to `rate`, and takes its variance out of `variance`. That pointer may be 0. */
export function restoreBackground(
  rate: usize,
  background: usize,
  variance: usize,
  subtracted: usize,
  count: i32,
): void {
  for (let bin = 0; bin < count; bin++) {
    put(rate, bin, at(rate, bin) + at(background, bin));
    if (variance) put(variance, bin, max(0, at(variance, bin) - at(subtracted, bin)));
  }
}

/** Replaces each background and its variance by those of its pool. The last bins join the pool before them. */
function poolBackground(background: usize, variance: usize, exposure: usize, count: i32): void {
  let left: f64 = 0;
  for (let bin = 0; bin < count; bin++) left += at(background, bin) * at(exposure, bin);
  for (let first = 0; first < count; ) {
    let live: f64 = 0;
    let total: f64 = 0;
    let noise: f64 = 0;
    let end = first;
    while (end < count) {
      live += at(exposure, end);
      total += at(background, end) * at(exposure, end);
      noise += at(variance, end) * at(exposure, end) * at(exposure, end);
      end++;
      const trusted = total > 0 && total * total >= TRUSTED_COUNTS * noise;
      if (trusted && (end === first + 1 || left - total > total / 2)) break;
    }
    left -= total;
    for (; first < end; first++) {
      put(background, first, total / live);
      put(variance, first, noise / (live * live));
    }
  }
}

/**
 * Turns the gross `rate`, with the `weight` and `offset` of its noise, into the net rate and its noise, and gives the
 * new offset. The variance of every bin is right at the curve's mean level. Overwrites `background` and `variance`.
 */
export function subtractBackground(
  rate: usize,
  weight: usize,
  offset: f64,
  background: usize,
  variance: usize,
  exposure: usize,
  count: i32,
): f64 {
  poolBackground(background, variance, exposure, count);
  const floor = 0.05 * abs(weightedMean(background, exposure, count));
  for (let bin = 0; bin < count; bin++) put(rate, bin, at(rate, bin) - at(background, bin));
  let level = weightedMean(rate, weight, count);
  let gross: f64 = 0;
  // The first level is as noisy as the worst background. The second is weighted against that.
  for (let round = 0; round < 2; round++) {
    let precision: f64 = 0;
    let rates: f64 = 0;
    gross = 0;
    for (let bin = 0; bin < count; bin++) {
      const expected = max(level + offset + at(background, bin), min(floor, abs(at(background, bin)) + floor / 10));
      const total = expected / at(weight, bin) + at(variance, bin);
      precision += 1 / total;
      rates += at(rate, bin) / total;
      gross += at(weight, bin);
      if (round === 1) put(weight, bin, total);
    }
    level = rates / precision;
    gross /= precision;
  }
  weighByVariance(weight, count, gross);
  return gross - level;
}
