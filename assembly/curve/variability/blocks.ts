// Bayesian blocks (Scargle et al. 2013): the best partition into constant stretches, by dynamic programming.
//
// The textbook loop tries every start for the last block, and is quadratic. Here a start is dropped for good once, at
// every level that the block could have, either the start before it or the newest one does better. That leaves a
// dozen or so on any curve, and cannot change the answer.
import { at, put, skip } from "../../math/arrays";
import { excessGain, excessIn, expectedIn, mostGain, Series } from "../series";

const PRUNE_EVERY = 12;

function indexAt(block: usize, index: i32): i32 {
  return load<i32>(block + (usize(index) << 2));
}

function putIndex(block: usize, index: i32, value: i32): void {
  store<i32>(block + (usize(index) << 2), value);
}

/**
 * At log level L, `start` leads `newest` by a concave function of L, and trails `before` inside an interval. If the
 * lead is negative at the level where the two comparisons balance, which is the optimum of the Lagrange dual, it is
 * negative everywhere outside that interval.
 */
function isOutdone(block: usize, best: usize, before: i32, start: i32, newest: i32): bool {
  const perLate = 1 / expectedIn(block, start, newest);
  const perEarly = 1 / expectedIn(block, before, start);
  const lateExcess = excessIn(block, start, newest) * perLate;
  const rise = lateExcess - excessIn(block, before, start) * perEarly;
  const lateGain = ((at(best, newest) - at(best, start)) * perLate) / 2;
  const earlyGain = ((at(best, start) - at(best, before)) * perEarly) / 2;
  const logLevel = (lateGain - earlyGain) / rise;
  const excess = Math.expm1(logLevel);
  return (excess - lateExcess) * rise > 0 && lateExcess * logLevel + (logLevel - excess) < lateGain;
}

/** Finds the best last block that ends at `edge`, and makes `edge` a start. Gives the new number of starts. */
function advance(block: usize, edge: i32, penalty: f64, work: usize, live: i32, prune: bool): i32 {
  const stride = changetype<Series>(block).bins + 1;
  const best = work;
  const totals = skip(work, stride);
  const lastStart = skip(work, 2 * stride);
  const starts = lastStart + (usize(stride) << 2);
  let top: f64 = -Infinity;
  for (let place = 0; place < live; place++) {
    const start = indexAt(starts, place);
    const expected = expectedIn(block, start, edge);
    const excess = excessIn(block, start, edge);
    // A start that cannot win keeps its bound for a total, which only spares it from being dropped.
    let total = at(best, start) + mostGain(expected, excess);
    if (!(total < top)) total = at(best, start) + excessGain(expected, excess);
    put(totals, place, total);
    if (total > top) {
      top = total;
      putIndex(lastStart, edge, start);
    }
  }
  put(best, edge, top - penalty);
  let kept = prune ? 0 : live;
  for (let place = kept; place < live; place++) {
    const start = indexAt(starts, place);
    if (at(totals, place) < top - penalty) continue;
    if (kept === 0 || !isOutdone(block, best, indexAt(starts, kept - 1), start, edge)) putIndex(starts, kept++, start);
  }
  putIndex(starts, kept, edge);
  return kept + 1;
}

/**
 * `penalty` is the gain that a block must bring. Writes the first bin of each block, then `bins`, to the i32 `edges`,
 * and gives the number of blocks. `work` holds `3 (bins + 1)` f64.
 */
export function findBlocks(block: usize, penalty: f64, work: usize, edges: usize): i32 {
  const series = changetype<Series>(block);
  const bins = series.bins;
  const lastStart = skip(work, 2 * (bins + 1));
  memory.fill(lastStart, 0, usize(bins + 2) << 2);
  put(work, 0, 0);
  let live = 1;
  let steps = 0;
  for (let edge = 1; edge <= bins; edge++) {
    // No best edge lies between bins of one rate. Most bins of a faint curve are empty, and go this way.
    const before = at(series.observed, edge - 1) * at(series.expected, edge);
    if (edge < bins && before === at(series.observed, edge) * at(series.expected, edge - 1)) continue;
    live = advance(block, edge, penalty, work, live, ++steps % PRUNE_EVERY === 0);
  }
  let count = 0;
  for (let edge = bins; edge > 0; edge = indexAt(lastStart, edge)) count++;
  putIndex(edges, 0, 0);
  for (let edge = bins, place = count; edge > 0; edge = indexAt(lastStart, edge)) putIndex(edges, place--, edge);
  return count;
}
