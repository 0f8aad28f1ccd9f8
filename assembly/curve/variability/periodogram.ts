// The weighted Lomb-Scargle periodogram with a floating mean (Zechmeister & Kuerster 2009). Its sums come from two FFTs,
// of the residuals and of the weights, each spread over an even grid (Press & Rybicki 1989). Bins that lie on the
// grid fall on single points, so for an evenly binned curve with gaps it is exact.
import { at, put } from "../../math/arrays";
import { realFft } from "../../math/fft";
import { Series } from "../series";

/** Where the sine and cosine are this close to one another, or to a constant, only one of them is fitted. */
const DEGENERATE: f64 = 1e-4;

function floatAt(block: usize, index: i32): f64 {
  return f64(load<f32>(block + (usize(index) << 2)));
}

function addFloat(block: usize, index: i32, value: f64): void {
  store<f32>(block + (usize(index) << 2), f32(floatAt(block, index) + value));
}

/** Whether every time is a whole number of steps from the first, to a hundredth of a step. */
export function liesOnGrid(time: usize, bins: i32, step: f64): bool {
  for (let bin = 1; bin < bins; bin++) {
    const place = (at(time, bin) - at(time, 0)) / step;
    if (abs(place - nearest(place)) > 0.01) return false;
  }
  return true;
}

/** Adds `value` at a fractional place, by cubic Lagrange weights. The grid wraps. */
function spread(grid: usize, size: i32, place: f64, value: f64): void {
  const index = i32(place);
  const part = place - f64(index);
  const outer = (value * part * (part - 1)) / 6;
  const inner = (value * (part + 1) * (part - 2)) / 2;
  addFloat(grid, (index - 1) & (size - 1), -outer * (part - 2));
  addFloat(grid, index, inner * (part - 1));
  addFloat(grid, index + 1, -inner * part);
  addFloat(grid, index + 2, outer * (part + 1));
}

/**
 * Writes the fall in chi-square from a sinusoid of frequency `k / (size step)`, for k from 1 to `count`, to `power`.
 * Gives the weighted variance of the times. `work` has `16 size + 256` bytes.
 */
export function periodogram(
  block: usize,
  step: f64,
  size: i32,
  table: usize,
  work: usize,
  count: i32,
  power: usize,
): f64 {
  const series = changetype<Series>(block);
  const half = (usize(size) << 1) + 64;
  const weights = work + (usize(size) << 2);
  const cosines = work + (usize(size) << 3);
  const sines = cosines + half;
  const windowCosines = sines + half;
  const windowSines = windowCosines + half;
  const total = at(series.expectedBefore, series.bins);
  const share = 1 / total;
  const unit = Math.sqrt(share);
  let mean: f64 = 0;
  let square: f64 = 0;
  memory.fill(work, 0, usize(size) << 3);
  for (let bin = 0; bin < series.bins; bin++) {
    const since = at(series.time, bin) - at(series.time, 0);
    const weight = at(series.expected, bin) * share;
    spread(work, size, since / step, (at(series.observed, bin) - at(series.expected, bin)) * unit);
    spread(weights, size, since / step, weight);
    mean += weight * since;
    square += weight * since * since;
  }
  realFft(work, cosines, sines, work, table, size);
  realFft(weights, windowCosines, windowSines, work, table, size);

  for (let index = 1; index <= count; index++) {
    const aliased = 4 * index > size;
    const twice = aliased ? size - 2 * index : 2 * index;
    const meanCosine = floatAt(windowCosines, index);
    const meanSine = floatAt(windowSines, index);
    const cc = (1 + floatAt(windowCosines, twice)) / 2 - meanCosine * meanCosine;
    const ss = (1 - floatAt(windowCosines, twice)) / 2 - meanSine * meanSine;
    const cs = floatAt(windowSines, twice) * (aliased ? -0.5 : 0.5) - meanCosine * meanSine;
    const yc = floatAt(cosines, index);
    const ys = floatAt(sines, index);
    const determinant = cc * ss - cs * cs;
    let fall = (ss * yc * yc + cc * ys * ys - 2 * cs * yc * ys) / determinant;
    if (!(determinant > DEGENERATE * (cc + ss))) fall = cc + ss > DEGENERATE ? (yc * yc + ys * ys) / (cc + ss) : 0;
    put(power, index - 1, fall);
  }
  return square - mean * mean;
}
