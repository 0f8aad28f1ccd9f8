import { squaredLength, sumLanes } from "../distance";
import { BLOCK_ROWS, CODES, DRIFT, ERROR, Filter, NORMS, RADIUS, ROUNDER } from "./filter";

/** Writes a vector's f32 axes, padded to 16, and gives their squared length. */
function rotate(rotation: usize, vector: usize, columnBytes: usize, rotated: usize): f32 {
  let squares = f32x4.splat(0);
  for (let axes: usize = 0; axes < columnBytes; axes += 64) {
    let sum0 = f32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let at = vector; at < vector + columnBytes; at += 4, rotation += 64) {
      const value = v128.load32_splat(at);
      sum0 = f32x4.add(sum0, f32x4.mul(value, v128.load(rotation)));
      sum1 = f32x4.add(sum1, f32x4.mul(value, v128.load(rotation, 16)));
      sum2 = f32x4.add(sum2, f32x4.mul(value, v128.load(rotation, 32)));
      sum3 = f32x4.add(sum3, f32x4.mul(value, v128.load(rotation, 48)));
    }
    v128.store(rotated + axes, sum0);
    v128.store(rotated + axes, sum1, 16);
    v128.store(rotated + axes, sum2, 32);
    v128.store(rotated + axes, sum3, 48);
    squares = f32x4.add(squares, f32x4.add(f32x4.mul(sum0, sum0), f32x4.mul(sum1, sum1)));
    squares = f32x4.add(squares, f32x4.add(f32x4.mul(sum2, sum2), f32x4.mul(sum3, sum3)));
  }
  return sumLanes(squares);
}

/** Writes a vector's code, and half its squared length at `norm`. Gives the code's error. */
function encode(filter: Filter, vector: usize, code: usize, norm: usize, rotated: usize): f32 {
  const columnCount = filter.job.columnCount;
  const codeBytes = filter.codeBytes;
  const squares = rotate(filter.rotation, vector, usize(columnCount) * 4, rotated);
  const outside = squares > RADIUS * RADIUS;
  const shrink = f32x4.splat(outside ? f32(RADIUS / Math.sqrt(squaredLength(rotated, 2 * codeBytes))) : 1);
  const rounder = f32x4.splat(ROUNDER);
  let norms = i32x4.splat(0);
  let errors = f32x4.splat(0);
  for (let at: usize = 0; at < codeBytes; at += 8) {
    const exact = f32x4.mul(v128.load(rotated + 2 * at), shrink);
    const rounded = f32x4.add(exact, rounder);
    const error = f32x4.sub(exact, f32x4.sub(rounded, rounder));
    errors = f32x4.add(errors, f32x4.mul(error, error));
    const whole = i32x4.sub(rounded, rounder);
    const packed = i16x8.narrow_i32x4_s(whole, whole);
    v128.store64_lane(code + at, packed, 0);
    norms = i32x4.add(norms, i32x4.dot_i16x8_s(packed, packed));
  }
  store<i32>(norm, (i32x4.extract_lane(norms, 0) + i32x4.extract_lane(norms, 1)) >> 1);
  // Each axis is an f32 sum, off by at most half an epsilon of the vector's length for each term.
  const rotationError = sqrt(f32(columnCount)) * f32(columnCount + 16) * (f32.EPSILON / 2);
  return 1.001 * (sqrt(sumLanes(errors)) + rotationError * (outside ? RADIUS : sqrt(squares))) + 0.001;
}

/** Encodes a block of rows. Those with gaps get a code of zeros, which no search relies on. */
export function encodeRows(at: usize, block: i32, scratch: usize): void {
  const filter = changetype<Filter>(at);
  const job = filter.job;
  for (let row = block * BLOCK_ROWS; row < min(job.rowCount, (block + 1) * BLOCK_ROWS); row++) {
    const code = filter.rowCodes + usize(row) * filter.codeBytes;
    const norm = filter.rowNorms + usize(row) * 4;
    if (job.presentIn(row) === job.columnCount) {
      store<f32>(filter.rowErrors + usize(row) * 4, encode(filter, job.row(row), code, norm, scratch));
    } else {
      memory.fill(code, 0, filter.codeBytes);
      store<i32>(norm, 0);
    }
  }
}

/** Writes a code over its old one, whose pairs lie 64 bytes apart, and gives the squared distance between them. */
function replaceCode(code: usize, pairCount: usize, place: usize): i64 {
  let moved: i64 = 0;
  for (let pair = code; pair < code + 4 * pairCount; pair += 4, place += 64) {
    const first = i64(load<i16>(pair)) - load<i16>(place);
    const second = i64(load<i16>(pair, 2)) - load<i16>(place, 2);
    moved += first * first + second * second;
    store<i32>(place, load<i32>(pair));
  }
  return moved;
}

/** Brings a tile up to date with its units' weights. */
export function encodeTile(at: usize, index: i32, scratch: usize): void {
  const filter = changetype<Filter>(at);
  const tile = filter.tile(index);
  const codeBytes = filter.codeBytes;
  const box = tile + CODES + 16 * codeBytes;
  let furthest: i64 = 0;
  let error: f32 = 0;
  for (let slot: usize = 0; slot < 64; slot += 4) {
    const unit = filter.job.unit(load<i32>(filter.members + usize(index) * 64 + slot));
    error = max(error, encode(filter, unit, scratch, tile + NORMS + slot, scratch + codeBytes));
    store<i32>(tile + slot, -load<i32>(tile + slot, NORMS), NORMS);
    furthest = max(furthest, replaceCode(scratch, filter.pairCount, tile + CODES + slot));
    for (let axes: usize = 0; axes < codeBytes; axes += 16) {
      const codes = v128.load(scratch + axes);
      v128.store(box + 2 * axes, slot ? i16x8.min_s(codes, v128.load(box + 2 * axes)) : codes);
      v128.store(box + 2 * axes, slot ? i16x8.max_s(codes, v128.load(box + 2 * axes, 16)) : codes, 16);
    }
  }
  store<i32>(tile, i32(Math.ceil(Math.sqrt(f64(furthest)))), DRIFT);
  store<f32>(tile, error, ERROR);
}
