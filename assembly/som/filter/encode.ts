import { squaredLength, sumLanes } from "../distance";
import { BLOCK_ROWS, CODES, Filter, NORMS, RADIUS, ROUNDER } from "./filter";
import { fitSlab, Slab } from "./slab";

/** More than the f32 products can add to a code's error, in code steps. */
const PRODUCT_ERROR: f32 = 0.02;

/** Code steps in one unit of a vector's length: the filter's scale, or less to pull the vector inside the ball. */
function scaleFor(vector: usize, rowBytes: usize, scale: f32): f32 {
  let squares = f32x4.splat(0);
  for (let at = vector; at < vector + rowBytes; at += 16) {
    squares = f32x4.add(squares, f32x4.mul(v128.load(at), v128.load(at)));
  }
  if (sqrt(sumLanes(squares)) * scale < 0.99 * RADIUS) return scale;
  return min(scale, f32(RADIUS / Math.sqrt(squaredLength(vector, rowBytes))));
}

/** Writes a vector's code, and half its squared length at `norm`. Gives the code's error. */
function encode(filter: Filter, vector: usize, code: usize, norm: usize): f32 {
  const rowBytes = filter.job.rowBytes;
  const scale = f32x4.splat(scaleFor(vector, rowBytes, filter.scale));
  const rounder = f32x4.splat(ROUNDER);
  let norms = i32x4.splat(0);
  let errors = f32x4.splat(0);
  for (let at = rowBytes >> 1; at < filter.codeBytes; at += 8) store<u64>(code + at, 0);
  let at: usize = 0;
  do {
    const exact = f32x4.mul(v128.load(vector + at), scale);
    const rounded = f32x4.add(exact, rounder);
    const error = f32x4.sub(exact, f32x4.sub(rounded, rounder));
    errors = f32x4.add(errors, f32x4.mul(error, error));
    const whole = i32x4.sub(rounded, rounder);
    const packed = i16x8.narrow_i32x4_s(whole, whole);
    v128.store64_lane(code + (at >> 1), packed, 0);
    norms = i32x4.add(norms, i32x4.dot_i16x8_s(packed, packed));
    at += 16;
  } while (at < rowBytes);
  store<i32>(norm, (i32x4.extract_lane(norms, 0) + i32x4.extract_lane(norms, 1)) >> 1);
  return sqrt(sumLanes(errors)) + PRODUCT_ERROR;
}

/** Encodes a block of rows. Those with gaps get a code of zeros, which no search relies on. */
export function encodeRows(at: usize, block: i32): void {
  const filter = changetype<Filter>(at);
  const job = filter.job;
  for (let row = block * BLOCK_ROWS; row < min(job.rowCount, (block + 1) * BLOCK_ROWS); row++) {
    const code = filter.rowCodes + usize(row) * filter.codeBytes;
    const norm = filter.rowNorms + usize(row) * 4;
    if (job.presentIn(row) === job.columnCount) {
      store<f32>(filter.rowErrors + usize(row) * 4, encode(filter, job.row(row), code, norm));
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
function encodeTile(filter: Filter, index: i32, scratch: usize): void {
  const tile = filter.tile(index);
  const slab = changetype<Slab>(tile);
  const codeBytes = filter.codeBytes;
  let furthest: i64 = 0;
  slab.error = 0;
  for (let slot: usize = 0, code = scratch; slot < 64; slot += 4, code += codeBytes) {
    const unit = filter.job.unit(load<i32>(filter.members + usize(index) * 64 + slot));
    slab.error = max(slab.error, encode(filter, unit, code, tile + NORMS + slot));
    store<i32>(tile + slot, -load<i32>(tile + slot, NORMS), NORMS);
    furthest = max(furthest, replaceCode(code, filter.pairCount, tile + CODES + slot));
  }
  slab.drift = i32(Math.ceil(Math.sqrt(f64(furthest))));
  if (index < filter.tileCount) fitSlab(slab, filter.centreOf(tile), scratch, codeBytes, scratch + 16 * codeBytes);
}

export function encodeTiles(at: usize, partTiles: i32, part: i32, scratch: usize): void {
  const filter = changetype<Filter>(at);
  const end = min(filter.tileCount + filter.scoutCount, (part + 1) * partTiles);
  for (let index = part * partTiles; index < end; index++) encodeTile(filter, index, scratch);
}
