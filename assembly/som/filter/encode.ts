import { squaredLength, sumLanes } from "../distance";
import { BLOCK_ROWS, Filter, RADIUS, ROUNDER } from "./filter";

/** Writes a vector's code, and gives its squared length. `rotated` is room for the f32 axes, padded to 16. */
function encode(filter: Filter, vector: usize, code: usize, rotated: usize): i32 {
  const rowBytes = filter.job.rowBytes;
  const axisBytes = (rowBytes + 63) & ~63;
  let squares = f32x4.splat(0);
  let shares = filter.rotation;
  for (let axes: usize = 0; axes < axisBytes; axes += 64) {
    let sum0 = f32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let at = vector; at < vector + rowBytes; at += 4, shares += 64) {
      const value = v128.load32_splat(at);
      sum0 = f32x4.add(sum0, f32x4.mul(value, v128.load(shares)));
      sum1 = f32x4.add(sum1, f32x4.mul(value, v128.load(shares, 16)));
      sum2 = f32x4.add(sum2, f32x4.mul(value, v128.load(shares, 32)));
      sum3 = f32x4.add(sum3, f32x4.mul(value, v128.load(shares, 48)));
    }
    v128.store(rotated + axes, sum0);
    v128.store(rotated + axes, sum1, 16);
    v128.store(rotated + axes, sum2, 32);
    v128.store(rotated + axes, sum3, 48);
    squares = f32x4.add(squares, f32x4.add(f32x4.mul(sum0, sum0), f32x4.mul(sum1, sum1)));
    squares = f32x4.add(squares, f32x4.add(f32x4.mul(sum2, sum2), f32x4.mul(sum3, sum3)));
  }
  const outside = sumLanes(squares) > RADIUS * RADIUS;
  const shrink = f32x4.splat(outside ? f32(RADIUS / Math.sqrt(squaredLength(rotated, rowBytes))) : 1);
  let norm = i32x4.splat(0);
  for (let at: usize = 0; at < rowBytes; at += 16) {
    const rounded = f32x4.add(f32x4.mul(v128.load(rotated + at), shrink), f32x4.splat(ROUNDER));
    const whole = i32x4.sub(rounded, f32x4.splat(ROUNDER));
    const packed = i16x8.narrow_i32x4_s(whole, whole);
    v128.store64_lane(code + (at >> 1), packed, 0);
    norm = i32x4.add(norm, i32x4.dot_i16x8_s(packed, packed));
  }
  return i32x4.extract_lane(norm, 0) + i32x4.extract_lane(norm, 1);
}

/** Encodes a block of rows. Those with gaps get a code of zeros, which no search relies on. */
export function encodeRows(at: usize, block: i32, scratch: usize): void {
  const filter = changetype<Filter>(at);
  const job = filter.job;
  for (let row = block * BLOCK_ROWS; row < min(job.rowCount, (block + 1) * BLOCK_ROWS); row++) {
    const code = filter.rowCodes + usize(row) * filter.codeBytes;
    const complete = job.presentIn(row) === job.columnCount;
    if (!complete) memory.fill(code, 0, filter.codeBytes);
    store<i32>(filter.rowNorms + usize(row) * 4, complete ? encode(filter, job.row(row), code, scratch) : 0);
  }
}

/** Encodes a tile's units over their old codes, and gives the furthest that one moved, rounded up. */
function encodeTile(filter: Filter, index: i32, scratch: usize): i32 {
  const tile = filter.tile(index);
  const codeBytes = filter.codeBytes;
  let furthest: i64 = 0;
  for (let slot = 0; slot < 16; slot++) {
    const norm = encode(filter, filter.job.unit(filter.member(index, slot)), scratch, scratch + codeBytes);
    let place = tile + usize(slot) * 4;
    store<i32>(place, -(norm >> 1));
    let moved: i64 = 0;
    for (let pair = scratch; pair < scratch + codeBytes; pair += 4) {
      place += 64;
      const first = i64(load<i16>(pair)) - load<i16>(place);
      const second = i64(load<i16>(pair, 2)) - load<i16>(place, 2);
      moved += first * first + second * second;
      store<i32>(place, load<i32>(pair));
    }
    furthest = max(furthest, moved);
  }
  return i32(Math.ceil(Math.sqrt(f64(furthest))));
}

function fitBox(tile: usize, codeBytes: usize, box: usize): void {
  for (let pair: usize = 0; pair < codeBytes >> 2; pair++) {
    const codes = tile + 64 + pair * 64;
    let low = v128.load(codes);
    let high = low;
    for (let at: usize = 16; at < 64; at += 16) {
      low = i16x8.min_s(low, v128.load(codes + at));
      high = i16x8.max_s(high, v128.load(codes + at));
    }
    low = i16x8.min_s(low, v128.shuffle<i32>(low, low, 2, 3, 0, 1));
    high = i16x8.max_s(high, v128.shuffle<i32>(high, high, 2, 3, 0, 1));
    v128.store32_lane(box + pair * 32, i16x8.min_s(low, v128.shuffle<i32>(low, low, 1, 0, 3, 2)), 0);
    v128.store32_lane(box + pair * 32 + 16, i16x8.max_s(high, v128.shuffle<i32>(high, high, 1, 0, 3, 2)), 0);
  }
}

/** Brings a quad's codes, boxes and drifts up to date with the weights. Parts past the quads are the scout tiles. */
export function encodeUnits(at: usize, part: i32, scratch: usize): void {
  const filter = changetype<Filter>(at);
  if (part >= filter.quadCount) {
    encodeTile(filter, 3 * filter.quadCount + part, scratch);
    return;
  }
  for (let corner = 0; corner < 4; corner++) {
    const tile = 4 * part + corner;
    store<u16>(filter.drifts + usize(tile) * 2, encodeTile(filter, tile, scratch));
    fitBox(filter.tile(tile), filter.codeBytes, filter.box(part) + usize(corner) * 4);
  }
}
