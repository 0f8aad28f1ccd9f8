// A curve on even cells, as running sums, so that any box of cells costs two subtractions. A grid is one block of f64:
// the number of cells, the noise model's offset, then three arrays of cells + 1: the running sums of weight, of
// rate x weight, and of the rate with gaps bridged by straight lines.
import { at, greater, lesser, put, skip, sum } from "../../math/arrays";

/** A cell with less than this share of the usual weight is too noisy to show a profile, and is bridged. */
const THIN_CELL: f64 = 0.1;
/** Unless it is this many sigma from the mean: where errors grow with the flux, the peaks have the least weight. */
const CLEAR_SIGMA: f64 = 3;

export function cellsOf(grid: usize): i32 {
  return i32(at(grid, 0));
}

export function offsetOf(grid: usize): f64 {
  return at(grid, 1);
}

export function weightsOf(grid: usize): usize {
  return skip(grid, 2);
}

export function totalsOf(grid: usize): usize {
  return skip(grid, 3 + cellsOf(grid));
}

export function bridgedOf(grid: usize): usize {
  return skip(grid, 4 + 2 * cellsOf(grid));
}

/** The sum over the cells `from` up to `to`. */
export function between(sums: usize, from: i32, to: i32): f64 {
  return at(sums, to) - at(sums, from);
}

/** The Poisson deviance of `expected + excess` counts. */
export function deviance(excess: f64, expected: f64): f64 {
  const seen = expected + excess;
  if (seen <= 0) return 2 * expected;
  const contrast = excess / (seen + expected);
  if (abs(contrast) > 0.35) return 2 * (seen * Math.log(seen / expected) - excess);
  // The logarithm is 2 atanh(contrast). Its series is quicker, and loses no digits to a Gaussian curve's huge offset.
  const square = contrast * contrast;
  const series = square * (1.0 / 3 + square * (1.0 / 5 + square * (1.0 / 7 + square * (1.0 / 9))));
  return 2 * contrast * (excess + 2 * seen * series);
}

/** The mean rate, but never so low that the grid expects less than one count. NaN if it has no weight. */
export function gridLevel(grid: usize): f64 {
  const weight = at(weightsOf(grid), cellsOf(grid));
  return weight > 0 ? max(at(totalsOf(grid), cellsOf(grid)) / weight, 1 / weight - offsetOf(grid)) : NaN;
}

/** Seconds from the first bin to the last, with each step cut to `longestGap`. */
export function joinedSpan(time: usize, bins: i32, longestGap: f64): f64 {
  let span: f64 = 0;
  for (let bin = 1; bin < bins; bin++) span += lesser(longestGap, at(time, bin) - at(time, bin - 1));
  return span;
}

function bridge(grid: usize, least: f64, mean: f64): void {
  const cells = cellsOf(grid);
  const bridged = bridgedOf(grid);
  const totals = totalsOf(grid);
  let known = 0;
  for (let cell = 1; cell <= cells; cell++) {
    const weight = at(weightsOf(grid), cell);
    const rate = at(totals, cell) / weight;
    const clear =
      weight * (rate - mean) * (rate - mean) > CLEAR_SIGMA * CLEAR_SIGMA * (greater(rate, mean) + offsetOf(grid));
    if (weight < least && !clear) continue;
    const slope = known > 0 && cell > known + 1 ? (rate - at(bridged, known)) / f64(cell - known) : 0;
    for (let gap = known + 1; gap <= cell; gap++) put(bridged, gap, rate - slope * f64(cell - gap));
    known = cell;
  }
  for (let gap = known + 1; gap <= cells; gap++) put(bridged, gap, at(bridged, known));
}

/** Fills a zeroed grid, whose first cell starts `lead` before the first bin's centre. Gives the cells that hold data. */
export function fillGrid(
  grid: usize,
  cells: i32,
  offset: f64,
  time: usize,
  rate: usize,
  weight: usize,
  bins: i32,
  step: f64,
  lead: f64,
  longestGap: f64,
): i32 {
  put(grid, 0, f64(cells));
  put(grid, 1, offset);
  const weights = weightsOf(grid);
  const totals = totalsOf(grid);
  let elapsed = lead;
  let occupied = 0;
  let whole: f64 = 0;
  for (let bin = 0; bin < bins; bin++) {
    if (bin > 0) elapsed += lesser(longestGap, at(time, bin) - at(time, bin - 1));
    const cell = min(cells, 1 + i32(elapsed / step));
    occupied += i32(at(weights, cell) === 0);
    whole += at(weight, bin);
    put(weights, cell, at(weights, cell) + at(weight, bin));
    put(totals, cell, at(totals, cell) + at(weight, bin) * at(rate, bin));
  }
  bridge(grid, (THIN_CELL * whole) / f64(occupied), sum(totals, cells + 1) / whole);
  const bridged = bridgedOf(grid);
  let weightSum: f64 = 0;
  let totalSum: f64 = 0;
  let bridgedSum: f64 = 0;
  for (let cell = 1; cell <= cells; cell++) {
    weightSum += at(weights, cell);
    totalSum += at(totals, cell);
    bridgedSum += at(bridged, cell);
    put(weights, cell, weightSum);
    put(totals, cell, totalSum);
    put(bridged, cell, bridgedSum);
  }
  return occupied;
}
