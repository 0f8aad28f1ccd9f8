// A matched filter at every scale at once: the set of boxes that best explains a curve's departures from a baseline.
// Each box earns its Poisson deviance and pays a penalty, and dynamic programming finds the best set.
import { at, put, skip } from "../../math/arrays";
import { between, cellsOf, deviance, offsetOf, totalsOf, weightsOf } from "./grid";

/** 1, 2, 3, 4, 6, 9, 13, ...: a box is never more than a fifth off the best length. */
function nextLength(length: i32): i32 {
  return max(length + 1, (3 * length) >> 1);
}

/**
 * The longest box that may end at a cell: 6 cells at an odd place, 12 at a multiple of 2, 24 of 4, and so on. That moves
 * an edge by under a sixth of the box, and halves the work. Any box may end where the data stop.
 */
function longestTo(grid: usize, end: i32): i32 {
  if (between(weightsOf(grid), end - 1, end) <= 0) return 0;
  return end === cellsOf(grid) || between(weightsOf(grid), end, end + 1) <= 0 ? end : min(end, 6 * (end & -end));
}

/** Sets the best total gain of the first `end` cells, and the length of the box that ends there, or 0. */
function extend(grid: usize, end: i32, baseline: f64, sign: f64, penalty: f64, gains: usize, lengths: usize): void {
  const weights = weightsOf(grid);
  const totals = totalsOf(grid);
  const gross = baseline + offsetOf(grid);
  // The deviance is at most this many times Pearson's statistic, which needs no logarithm.
  const bound: f64 = sign > 0 ? 1 : 2;
  let best = at(gains, end - 1);
  let chosen = 0;
  const longest = longestTo(grid, end);
  for (let length = 1; length <= longest; length = nextLength(length)) {
    const weight = between(weights, end - length, end);
    const excess = between(totals, end - length, end) - baseline * weight;
    const before = at(gains, end - length) - penalty;
    if (bound * sign * excess * abs(excess) <= (best - before) * gross * weight) continue;
    const gain = before + deviance(excess, gross * weight);
    if (gain <= best) continue;
    best = gain;
    chosen = length;
  }
  put(gains, end, best);
  put(lengths, end, f64(chosen));
}

/**
 * Writes to `heights`, for each cell, how far its box lies above the baseline (`sign` 1) or below it (-1), or 0 outside
 * any box. Gives the gain of the boxes. `work` holds 2 (cells + 1) values.
 */
export function findBoxes(grid: usize, baseline: f64, sign: f64, penalty: f64, heights: usize, work: usize): f64 {
  const cells = cellsOf(grid);
  const lengths = skip(work, cells + 1);
  put(work, 0, 0);
  for (let end = 1; end <= cells; end++) extend(grid, end, baseline, sign, penalty, work, lengths);
  for (let end = cells; end > 0; ) {
    const from = end - i32(at(lengths, end));
    if (from === end) put(heights, --end, 0);
    else {
      const rate = between(totalsOf(grid), from, end) / between(weightsOf(grid), from, end);
      while (end > from) put(heights, --end, sign * (rate - baseline));
    }
  }
  return at(work, cells);
}
