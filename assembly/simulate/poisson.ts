import { at, put } from "../math/arrays";
import { deriveKey, normalAt, uniformAt } from "../math/random";
import { logGamma } from "../math/special";

/** The transformed rejection method holds from this mean up. */
const LARGE_MEAN: f64 = 10;
/** Its acceptance test loses its digits above this mean, where the skewness is under 1e-4. */
const GAUSSIAN_MEAN: f64 = 1e9;

function byInversion(uniform: f64, mean: f64): f64 {
  if (uniform <= 1 - mean) return 0;
  let term = Math.exp(-mean);
  let left = uniform - term;
  let count: f64 = 0;
  while (left > 0 && term > 1e-18) {
    count++;
    term *= mean / count;
    left -= term;
  }
  return count;
}

/** PTRS (Hoermann 1993), on a stream of its own because it takes a varying number of draws. */
function byRejection(key: f64, mean: f64): f64 {
  const spread = 0.931 + 2.53 * Math.sqrt(mean);
  const tail = -0.059 + 0.02483 * spread;
  const sure = 0.9277 - 3.6224 / (spread - 2);
  let count: f64 = -1;
  for (let draw: u32 = 0; count < 0; draw += 2) {
    const offset = uniformAt(key, draw) - 0.5;
    const height = uniformAt(key, draw + 1);
    const room = 0.5 - abs(offset);
    count = floor(((2 * tail) / room + spread) * offset + mean + 0.43);
    if (count < 0 || (room >= 0.07 && height <= sure)) continue;
    const hat = (height * (1.1239 + 1.1328 / (spread - 3.4))) / (tail / (room * room) + spread);
    if (Math.log(hat) > count * Math.log(mean) - mean - logGamma(count + 1)) count = -1;
  }
  return count;
}

/** Draw number `index` of the stream `key`. A mean that is not above 0 gives 0. */
export function poissonAt(key: f64, index: i32, mean: f64): f64 {
  if (!(mean > 0)) return 0;
  if (mean > GAUSSIAN_MEAN) return nearest(mean + Math.sqrt(mean) * normalAt(key, index));
  return mean < LARGE_MEAN ? byInversion(uniformAt(key, index), mean) : byRejection(deriveKey(key, f64(index)), mean);
}

/** Replaces each mean by a count. */
export function drawCounts(key: f64, means: usize, bins: i32): void {
  for (let bin = 0; bin < bins; bin++) put(means, bin, poissonAt(key, bin, at(means, bin)));
}
