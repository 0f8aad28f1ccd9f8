// Principal axes. The scatter matrix has a row and a column for each of the `size` padded columns of the data.

import { normalAt } from "../math/random";
import { Job } from "./job";
import { prefetch } from "./rows";

/** Adds some rows to f64 `sums`, and the number of values in each column to i32 `counts`, which has room for one more. */
export function addColumnSums(at: usize, first: i32, end: i32, sums: usize, counts: usize): void {
  const job = changetype<Job>(at);
  const rowBytes = job.rowBytes;
  const rowsEnd = job.row(end);
  prefetch(job.row(first), rowsEnd - job.row(first), counts + rowBytes);
  for (let column: usize = 0; column < rowBytes; column += 16) {
    let low = v128.load(sums + 2 * column);
    let high = v128.load(sums + 2 * column, 16);
    let found = v128.load(counts + column);
    let place = job.row(first) + column;
    do {
      const present = f32x4.eq(v128.load(place), v128.load(place));
      const values = v128.and(v128.load(place), present);
      low = f64x2.add(low, f64x2.promote_low_f32x4(values));
      high = f64x2.add(high, f64x2.promote_low_f32x4(v128.shuffle<f32>(values, values, 2, 3, 0, 1)));
      found = i32x4.sub(found, present);
      place += rowBytes;
    } while (place < rowsEnd);
    v128.store(sums + 2 * column, low);
    v128.store(sums + 2 * column, high, 16);
    v128.store(counts + column, found);
  }
}

function addWidened(target: usize, values: v128): void {
  const high = v128.shuffle<f32>(values, values, 2, 3, 0, 1);
  v128.store(target, f64x2.add(v128.load(target), f64x2.promote_low_f32x4(values)));
  v128.store(target, f64x2.add(v128.load(target, 16), f64x2.promote_low_f32x4(high)), 16);
}

/**
 * Adds the products about the f32 `mean` of `count` rows, `step` apart, to the lower triangle of the f64 `scatter`.
 * A missing value counts as the mean. `centred` is room for the rows.
 */
export function addScatter(
  at: usize,
  first: i32,
  step: i32,
  count: i32,
  mean: usize,
  centred: usize,
  scatter: usize,
): void {
  const job = changetype<Job>(at);
  const rowBytes = job.rowBytes;
  const end = centred + usize(count) * rowBytes;
  for (let index = 0; index < count; index++) {
    const row = job.row(first + index * step);
    for (let column: usize = 0; column < rowBytes; column += 16) {
      const values = f32x4.sub(v128.load(row + column), v128.load(mean + column));
      v128.store(centred + usize(index) * rowBytes + column, v128.and(values, f32x4.eq(values, values)));
    }
  }
  for (let down: usize = 0; down < rowBytes; down += 16) {
    for (let across: usize = 0; across <= down; across += 16) {
      let sum0 = f32x4.splat(0);
      let sum1 = sum0;
      let sum2 = sum0;
      let sum3 = sum0;
      for (let row = centred; row < end; row += rowBytes) {
        const values = v128.load(row + across);
        sum0 = f32x4.add(sum0, f32x4.mul(values, v128.load32_splat(row + down)));
        sum1 = f32x4.add(sum1, f32x4.mul(values, v128.load32_splat(row + down, 4)));
        sum2 = f32x4.add(sum2, f32x4.mul(values, v128.load32_splat(row + down, 8)));
        sum3 = f32x4.add(sum3, f32x4.mul(values, v128.load32_splat(row + down, 12)));
      }
      const corner = scatter + (down >> 1) * rowBytes + 2 * across;
      addWidened(corner, sum0);
      addWidened(corner + 2 * rowBytes, sum1);
      addWidened(corner + 4 * rowBytes, sum2);
      addWidened(corner + 6 * rowBytes, sum3);
    }
  }
}

/** Copies the lower triangle of `scatter` to the upper one. */
export function mirrorScatter(scatter: usize, size: usize): void {
  for (let down: usize = 0; down < size; down++) {
    for (let across: usize = 0; across < down; across++) {
      store<f64>(scatter + (across * size + down) * 8, load<f64>(scatter + (down * size + across) * 8));
    }
  }
}

function dot(first: usize, second: usize, bytes: usize): f64 {
  let low = f64x2.splat(0);
  let high = low;
  for (let at: usize = 0; at < bytes; at += 32) {
    low = f64x2.add(low, f64x2.mul(v128.load(first + at), v128.load(second + at)));
    high = f64x2.add(high, f64x2.mul(v128.load(first + at, 16), v128.load(second + at, 16)));
  }
  const sum = f64x2.add(low, high);
  return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}

function addMultiple(target: usize, factor: f64, source: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(target + at, f64x2.add(v128.load(target + at), f64x2.mul(f64x2.splat(factor), v128.load(source + at))));
  }
}

/**
 * Sets row `axis` of `axes` to the direction of most scatter that the rows before it leave, by power iteration, and
 * gives the scatter along it. `image` is room for an f64 row.
 */
export function findAxis(scatter: usize, axes: usize, size: usize, axis: usize, iterations: i32, image: usize): f64 {
  const bytes = size * 8;
  const direction = axes + axis * bytes;
  // Constant columns take no draw, so adding one changes nothing.
  let draw: u32 = 0;
  for (let column: usize = 0; column < size; column++) {
    const varies = load<f64>(scatter + column * bytes + column * 8) > 0;
    store<f64>(direction + column * 8, varies ? normalAt(f64(axis), draw++) : 0);
  }
  let length: f64 = 0;
  for (let iteration = 0; iteration < iterations; iteration++) {
    for (let row: usize = 0; row < size; row++)
      store<f64>(image + row * 8, dot(scatter + row * bytes, direction, bytes));
    // What rounding leaves where the data has no more directions.
    const floor = 1e-14 * Math.sqrt(dot(image, image, bytes));
    // Twice, because once leaves a rounding error of the earlier axes, which may be far larger than this one.
    for (let pass: usize = 0; pass < 2 * axis; pass++) {
      const earlier = axes + (pass % axis) * bytes;
      addMultiple(image, -dot(earlier, image, bytes), earlier, bytes);
    }
    const previous = length;
    length = Math.sqrt(dot(image, image, bytes));
    if (!(length > floor)) {
      memory.fill(direction, 0, bytes);
      return 0;
    }
    for (let at: usize = 0; at < bytes; at += 8) store<f64>(direction + at, load<f64>(image + at) / length);
    if (abs(length - previous) <= 1e-15 * length) break;
  }
  return length;
}
