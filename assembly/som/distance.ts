// Rows and units are f32 vectors of `rowBytes` bytes, padded with zeros to whole 16-byte vectors. A distance is summed
// in four lanes and then as (0 + 2) + (1 + 3). Every search keeps that order, so all of them agree to the bit.

export const EUCLIDEAN = 0;
export const MANHATTAN = 1;
export const COSINE = 2;

export function sumLanes(lanes: v128): f32 {
  const halves = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.add(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2)), 0);
}

export function squaredLength(row: usize, rowBytes: usize): f64 {
  let sum: f64 = 0;
  for (let at: usize = 0; at < rowBytes; at += 4) {
    const value = f64(load<f32>(row + at));
    if (!isNaN(value)) sum += value * value;
  }
  return sum;
}

/** Scales a row to length 1. A row of zeros has no direction: it is left alone, and false is returned. */
export function normalise(row: usize, rowBytes: usize): bool {
  const length = Math.sqrt(squaredLength(row, rowBytes));
  if (length === 0) return false;
  for (let at: usize = 0; at < rowBytes; at += 4) store<f32>(row + at, f32(f64(load<f32>(row + at)) / length));
  return true;
}

export function distanceTerm(first: v128, second: v128, absolute: bool): v128 {
  const step = f32x4.sub(first, second);
  return absolute ? f32x4.abs(step) : f32x4.mul(step, step);
}

function term(values: v128, unit: usize, absolute: bool, masked: bool): v128 {
  const size = inline.always(distanceTerm(values, v128.load(unit), absolute));
  return masked ? v128.and(size, f32x4.eq(values, values)) : size;
}

function addHalves(first: v128, second: v128): v128 {
  return f32x4.add(v128.shuffle<f32>(first, second, 0, 1, 4, 5), v128.shuffle<f32>(first, second, 2, 3, 6, 7));
}

/** `sumLanes` of four vectors at once. */
export function sumFourLanes(first: v128, second: v128, third: v128, fourth: v128): v128 {
  const low = addHalves(first, second);
  const high = addHalves(third, fourth);
  return f32x4.add(v128.shuffle<f32>(low, high, 0, 2, 4, 6), v128.shuffle<f32>(low, high, 1, 3, 5, 7));
}

function measureByFours(
  row: usize,
  units: usize,
  count: i32,
  rowBytes: usize,
  out: usize,
  absolute: bool,
  masked: bool,
): void {
  for (let unit = 0; unit < count; unit += 4) {
    const first = units + usize(unit) * rowBytes;
    const second = first + rowBytes;
    const third = second + rowBytes;
    const fourth = third + rowBytes;
    let sum0 = f32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    let at: usize = 0;
    do {
      const values = v128.load(row + at);
      sum0 = f32x4.add(sum0, inline.always(term(values, first + at, absolute, masked)));
      sum1 = f32x4.add(sum1, inline.always(term(values, second + at, absolute, masked)));
      sum2 = f32x4.add(sum2, inline.always(term(values, third + at, absolute, masked)));
      sum3 = f32x4.add(sum3, inline.always(term(values, fourth + at, absolute, masked)));
      at += 16;
    } while (at < rowBytes);
    v128.store(out + usize(unit) * 4, inline.always(sumFourLanes(sum0, sum1, sum2, sum3)));
  }
}

/** 2 - 2 cos over the columns that a row of length 1 has: what the squared distance is for a complete row. */
function partialCosine(row: usize, unit: usize, rowBytes: usize): f32 {
  let product = f32x4.splat(0);
  let squares = product;
  for (let at: usize = 0; at < rowBytes; at += 16) {
    const values = v128.load(row + at);
    const present = f32x4.eq(values, values);
    const weights = v128.and(v128.load(unit + at), present);
    product = f32x4.add(product, f32x4.mul(v128.and(values, present), weights));
    squares = f32x4.add(squares, f32x4.mul(weights, weights));
  }
  const length = sqrt(sumLanes(squares));
  return length > 0 ? max<f32>(0, 2 - (2 * sumLanes(product)) / length) : 2;
}

/**
 * Writes a row's distance to each of `count` units: summed sizes for MANHATTAN, else summed squares. A row with
 * `gaps` is measured in the columns it has. `units` and `out` need room for a multiple of four.
 */
export function measureUnits(
  row: usize,
  gaps: bool,
  units: usize,
  count: i32,
  rowBytes: usize,
  metric: i32,
  out: usize,
): void {
  if (metric === MANHATTAN) inline.always(measureByFours(row, units, count, rowBytes, out, true, true));
  else if (!gaps) inline.always(measureByFours(row, units, count, rowBytes, out, false, false));
  else if (metric === EUCLIDEAN) inline.always(measureByFours(row, units, count, rowBytes, out, false, true));
  else {
    for (let unit: usize = 0; unit < usize(count); unit++) {
      store<f32>(out + unit * 4, partialCosine(row, units + unit * rowBytes, rowBytes));
    }
  }
  for (let unit = count; unit & 3; unit++) store<f32>(out + usize(unit) * 4, Infinity);
}

/** The index of the first of the lowest distances. They are not negative, so they order as integers do. */
export function lowest(distances: usize, count: i32): i32 {
  let least = v128.load(distances);
  for (let at: usize = 16; at < usize(count) * 4; at += 16) least = i32x4.min_u(least, v128.load(distances + at));
  least = i32x4.min_u(least, v128.shuffle<i32>(least, least, 2, 3, 0, 1));
  least = i32x4.min_u(least, v128.shuffle<i32>(least, least, 1, 0, 3, 2));
  let index = 0;
  while (!v128.any_true(i32x4.eq(least, v128.load(distances + usize(index) * 4)))) index += 4;
  return index + ctz(i32x4.bitmask(i32x4.eq(least, v128.load(distances + usize(index) * 4))));
}

/** The distance that `measureUnits` would give, for two complete rows. */
export function measurePair(first: usize, second: usize, rowBytes: usize, metric: i32): f32 {
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < rowBytes; at += 16) {
    sum = f32x4.add(sum, term(v128.load(first + at), second + at, metric === MANHATTAN, false));
  }
  return sumLanes(sum);
}
