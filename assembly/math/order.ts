// Selection and sorting of f64 values without NaN, in place. Partitions are branch-free: on noise, a compare-and-jump
// is mispredicted every other time and costs several times the two stores.
import { at, put } from "./arrays";

const SHORT_RUN = 6;

/** The median of three values at scrambled places, so that no trend or period in a curve can keep choosing badly. */
function choosePivot(values: usize, from: i32, to: i32): f64 {
  const third = (to - from) / 3;
  const offset = from + i32((u64(u32(from * 31 + to) * 0x9e3779b1) * u64(third)) >> 32);
  const first = at(values, offset);
  const second = at(values, offset + third);
  return max(min(first, second), min(max(first, second), at(values, offset + 2 * third)));
}

/** Moves the values below `pivot` to the front, and gives the index after them. */
function gatherBelow(values: usize, from: i32, to: i32, pivot: f64): i32 {
  let edge = from;
  for (let index = from; index < to; index++) {
    const value = at(values, index);
    put(values, index, at(values, edge));
    put(values, edge, value);
    edge += i32(value < pivot);
  }
  return edge;
}

/** The least f64 above a finite value. */
function nextUp(value: f64): f64 {
  const bits = reinterpret<i64>(value + 0.0);
  return value === 0 ? f64.MIN_VALUE : reinterpret<f64>(bits + (value > 0 ? 1 : -1));
}

function insertionSort(values: usize, from: i32, to: i32): void {
  for (let index = from + 1; index < to; index++) {
    const value = at(values, index);
    let place = index;
    for (; place > from && at(values, place - 1) > value; place--) put(values, place, at(values, place - 1));
    put(values, place, value);
  }
}

/** Orders `from..to` just enough that the places `firstRank..lastRank`, both included, hold their sorted values. */
export function sortRanks(values: usize, from: i32, to: i32, firstRank: i32, lastRank: i32): void {
  let low = from;
  let high = to;
  while (high - low > SHORT_RUN) {
    const pivot = choosePivot(values, low, high);
    const edge = gatherBelow(values, low, high, pivot);
    if (edge === low) {
      low = max(low + 1, gatherBelow(values, low, high, nextUp(pivot)));
      if (low > lastRank) return;
    } else if (edge > lastRank) high = edge;
    else {
      if (edge > firstRank) sortRanks(values, low, edge, firstRank, lastRank);
      low = edge;
    }
  }
  insertionSort(values, low, high);
}

export function sort(values: usize, count: i32): void {
  sortRanks(values, 0, count, 0, count - 1);
}

/** Linear interpolation at `share (count - 1)`, as NumPy's default. The two places around it must be in order. */
export function sortedQuantile(values: usize, count: i32, share: f64): f64 {
  const place = share * f64(count - 1);
  const rank = i32(place);
  const below = at(values, rank);
  return below + (place - f64(rank)) * (at(values, min(rank + 1, count - 1)) - below);
}

/** Widths, steps and exposures are often all alike. */
function isSorted(values: usize, count: i32): bool {
  for (let index = 1; index < count; index++) if (at(values, index) < at(values, index - 1)) return false;
  return true;
}

/** A quantile of unsorted values, which it reorders. */
export function quantile(values: usize, count: i32, share: f64): f64 {
  const rank = i32(share * f64(count - 1));
  if (!isSorted(values, count)) sortRanks(values, 0, count, rank, rank + 1);
  return sortedQuantile(values, count, share);
}
