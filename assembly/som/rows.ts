import { COSINE, normalise } from "./distance";

/** Squares of differences, summed over thousands of columns, must stay finite in f32. */
const LARGEST_VALUE: f64 = 1e17;

function valueAt(values: usize, index: usize, wide: bool): f64 {
  return wide ? load<f64>(values + index * 8) : load<f32>(values + index * 4);
}

/** Adds to three f64 `sums`: the number of finite values (f64 if `wide`, else f32), and their powers about `origin`. */
export function addMoments(values: usize, count: i32, wide: bool, origin: f64, sums: usize): void {
  let found: f64 = 0;
  let sum: f64 = 0;
  let squares: f64 = 0;
  for (let index: usize = 0; index < usize(count); index++) {
    const step = valueAt(values, index, wide) - origin;
    if (!isFinite(step)) continue;
    found++;
    sum += step;
    squares += step * step;
  }
  store<f64>(sums, load<f64>(sums) + found);
  store<f64>(sums, load<f64>(sums, 8) + sum, 8);
  store<f64>(sums, load<f64>(sums, 16) + squares, 16);
}

/**
 * Writes `(value - centre) * factor` down one column of f32 rows; what is not finite becomes NaN. Gives the index of
 * the first value that is too large, or -1.
 */
export function placeColumn(
  values: usize,
  count: i32,
  wide: bool,
  centre: f64,
  factor: f64,
  column: usize,
  rowBytes: usize,
): i32 {
  for (let index: usize = 0; index < usize(count); index++, column += rowBytes) {
    const value = valueAt(values, index, wide);
    const placed = (value - centre) * factor;
    if (abs(placed) <= LARGEST_VALUE) store<f32>(column, f32(placed));
    else if (isFinite(value)) return i32(index);
    else store<f32>(column, NaN);
  }
  return -1;
}

/** Zeroes the padding of placed rows and counts the values of each. Gives the number of rows that lack some. */
export function finishRows(
  rows: usize,
  count: i32,
  columnCount: i32,
  rowBytes: usize,
  metric: i32,
  present: usize,
): i32 {
  let incomplete = 0;
  for (let index: usize = 0; index < usize(count); index++) {
    const row = rows + index * rowBytes;
    for (let at = usize(columnCount) * 4; at < rowBytes; at += 4) store<f32>(row + at, 0);
    let found = columnCount;
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const values = v128.load(row + at);
      found -= popcnt(i32x4.bitmask(f32x4.ne(values, values)));
    }
    if (metric === COSINE && !normalise(row, rowBytes)) found = 0;
    store<u16>(present + index * 2, found);
    incomplete += i32(found < columnCount);
  }
  return incomplete;
}

/** Adds rows to f64 `sums`, and the number of values in each column to f64 `counts`. */
export function addRow(row: usize, rowBytes: usize, sums: usize, counts: usize): void {
  for (let at: usize = 0; at < rowBytes; at += 8) {
    const values = f64x2.promote_low_f32x4(v128.load64_zero(row + at));
    const present = f64x2.eq(values, values);
    v128.store(sums + 2 * at, f64x2.add(v128.load(sums + 2 * at), v128.and(values, present)));
    v128.store(counts + 2 * at, f64x2.add(v128.load(counts + 2 * at), v128.and(f64x2.splat(1), present)));
  }
}
