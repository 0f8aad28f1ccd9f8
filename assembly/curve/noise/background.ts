// A measured background is as noisy as the source, and is often 0 in a bin that surely had some. It is pooled over
// neighbouring bins until it can be believed, and what noise remains is added to the curve's.
import { at, dot, put, skip, sum } from "../../math/arrays";
import { excessGain } from "../series";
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

/** A pool is cut where its two parts gain this much: at the edge of a background flare, and now and then by chance, which does no harm. */
const EDGE_GAIN: f64 = 6;

/** Gives the bins `from..to` their common background and its variance, or those of each side of an edge. */
function fillPool(background: usize, variance: usize, exposure: usize, from: i32, to: i32): void {
  const live = sum(skip(exposure, from), to - from);
  const mean = dot(skip(background, from), skip(exposure, from), to - from) / live;
  let noise: f64 = 0;
  for (let bin = from; bin < to; bin++) noise += at(variance, bin) * at(exposure, bin) * at(exposure, bin);
  const countsPerUnit = mean > 0 && noise > 0 ? (mean * live) / noise : 0;
  const total = mean * live * countsPerUnit;
  let expected: f64 = 0;
  let excess: f64 = 0;
  let best = EDGE_GAIN;
  let edge = 0;
  for (let bin = from; bin < to - 1; bin++) {
    expected += mean * at(exposure, bin) * countsPerUnit;
    excess += (at(background, bin) - mean) * at(exposure, bin) * countsPerUnit;
    // No gain is above twice its Gaussian form, which needs no logarithm.
    if (2 * excess * excess * total <= best * expected * (total - expected)) continue;
    const gain = excessGain(expected, excess) + excessGain(total - expected, -excess);
    if (gain > best) {
      best = gain;
      edge = bin + 1;
    }
  }
  if (edge > 0) {
    fillPool(background, variance, exposure, from, edge);
    fillPool(background, variance, exposure, edge, to);
    return;
  }
  for (let bin = from; bin < to; bin++) {
    put(background, bin, mean);
    put(variance, bin, noise / (live * live));
  }
}

/** Replaces each background and its variance by those of its pool. */
function poolBackground(background: usize, variance: usize, exposure: usize, count: i32): void {
  let total: f64 = 0;
  let noise: f64 = 0;
  let first = 0;
  for (let bin = 0; bin < count; bin++) {
    total += at(background, bin) * at(exposure, bin);
    noise += at(variance, bin) * at(exposure, bin) * at(exposure, bin);
    if (bin < count - 1 && !(total > 0 && total * total >= TRUSTED_COUNTS * noise)) continue;
    if (bin > first) fillPool(background, variance, exposure, first, bin + 1);
    first = bin + 1;
    total = 0;
    noise = 0;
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
  // A pool can be empty by chance, and the net level below 0.
  const floor = 0.1 * abs(weightedMean(background, exposure, count));
  for (let bin = 0; bin < count; bin++) put(rate, bin, at(rate, bin) - at(background, bin));
  let level = weightedMean(rate, weight, count);
  let gross: f64 = 0;
  // The first level is as noisy as the worst background. The second is weighted against that.
  for (let round = 0; round < 2; round++) {
    let precision: f64 = 0;
    let rates: f64 = 0;
    gross = 0;
    for (let bin = 0; bin < count; bin++) {
      const expected = max(level + offset + at(background, bin), floor);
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
