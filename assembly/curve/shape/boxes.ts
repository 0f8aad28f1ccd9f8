// A matched filter at every scale at once: the set of boxes that best explains a curve's departures from a baseline.
// Each box earns its Poisson deviance and pays a penalty, and dynamic programming finds the best set.
import { at, greater, put, skip } from "../../math/arrays";
import { between, cellsOf, deviance, offsetOf, totalsOf, weightsOf } from "./grid";

/** 1, 2, 3, 4, 6, 9, 13, ...: a box is never more than a fifth off the best length. */
function nextLength(length: i32): i32 {
  return max(length + 1, (3 * length) >> 1);
}

/**
 * The longest box that may end at a cell: 6 cells at an odd place, 12 at a multiple of 2, 24 of 4, and so on. That moves
 * an edge by under a sixth of the box, and halves the work. Any box may end where the data stop.
 */
function longestTo(weights: usize, cells: i32, end: i32): i32 {
  if (between(weights, end - 1, end) <= 0) return 0;
  return end === cells || between(weights, end, end + 1) <= 0 ? end : min(end, 6 * (end & -end));
}

/** A dip earns at most twice the counts that it expects, so in a faint curve no short one can pay. */
function shortestDip(weights: usize, cells: i32, gross: f64, penalty: f64): i32 {
  let heaviest: f64 = 0;
  for (let cell = 0; cell < cells; cell++) heaviest = greater(heaviest, between(weights, cell, cell + 1));
  let length = 1;
  while (length < cells && 2 * gross * heaviest * f64(length) < 0.99 * penalty) length = nextLength(length);
  return length;
}

/** Sets, for each `end`, the best total gain of that many cells, and the length of the box that ends there, or 0. */
function fillGains(grid: usize, baseline: f64, sign: f64, penalty: f64, gains: usize, lengths: usize): void {
  const cells = cellsOf(grid);
  const weights = weightsOf(grid);
  const totals = totalsOf(grid);
  const gross = baseline + offsetOf(grid);
  const shortest = sign > 0 ? 1 : shortestDip(weights, cells, gross, penalty);
  // The deviance is at most Pearson's statistic, with half of a deficit taken from the variance. That needs no logarithm.
  const deficitShare: f64 = sign > 0 ? 0 : 0.5;
  let best: f64 = 0;
  put(gains, 0, best);
  for (let end = 1; end <= cells; end++) {
    const longest = longestTo(weights, cells, end);
    const weightToEnd = at(weights, end);
    const totalToEnd = at(totals, end);
    let chosen = 0;
    for (let length = shortest; length <= longest; length = nextLength(length)) {
      const weight = weightToEnd - at(weights, end - length);
      const excess = totalToEnd - at(totals, end - length) - baseline * weight;
      const before = at(gains, end - length) - penalty;
      const expected = gross * weight;
      if (sign * excess * abs(excess) <= (best - before) * (expected + deficitShare * excess)) continue;
      const gain = before + deviance(excess, expected);
      if (gain <= best) continue;
      best = gain;
      chosen = length;
    }
    put(gains, end, best);
    put(lengths, end, f64(chosen));
  }
}

/**
 * Writes to `heights`, for each cell, how far its box lies above the baseline (`sign` 1) or below it (-1), or 0 outside
 * any box. Gives the gain of the boxes. `work` holds 2 (cells + 1) values.
 */
export function findBoxes(grid: usize, baseline: f64, sign: f64, penalty: f64, heights: usize, work: usize): f64 {
  const cells = cellsOf(grid);
  const lengths = skip(work, cells + 1);
  fillGains(grid, baseline, sign, penalty, work, lengths);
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
