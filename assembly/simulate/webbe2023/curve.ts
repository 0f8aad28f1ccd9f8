import { at, put } from "../../math/arrays";

/** At this many full widths from its peak, an eruption has fallen to 2^-36. */
const REACH: f64 = 3;

/** Shifts noise with a mean of 0 up by `depths` times its lowest point, and scales it to a mean of 1. */
export function liftNoise(noise: usize, count: i32, depths: f64): void {
  let lowest: f64 = 0;
  for (let bin = 0; bin < count; bin++) if (at(noise, bin) < lowest) lowest = at(noise, bin);
  const scale = -1 / (depths * lowest);
  for (let bin = 0; bin < count; bin++) put(noise, bin, 1 + scale * at(noise, bin));
}

/**
 * Multiplies the value at each bin's centre t by 1 + amplitude Σ exp(-4 ln2 (t - first - j period)² / width²), for j
 * from 0. Times are in bins, from the start of the curve.
 */
export function multiplyByTrain(values: usize, count: i32, amplitude: f64, width: f64, period: f64, first: f64): void {
  const reach = REACH * width;
  const steepness = (-4 * Math.LN2) / (width * width);
  for (let bin = 0; bin < count; bin++) {
    const time = f64(bin) + 0.5 - first;
    let train: f64 = 0;
    for (let offset = time - period * max(0, ceil((time - reach) / period)); offset > -reach; offset -= period) {
      train += Math.exp(steepness * offset * offset);
    }
    put(values, bin, at(values, bin) * (1 + amplitude * train));
  }
}
