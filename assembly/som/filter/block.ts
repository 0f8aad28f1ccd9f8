import { squaredDistance } from "../distance";
import { BLOCK_ROWS, DIAMETER, Filter, ROUNDER } from "./filter";

/** Room for a list of the block's rows as i32, with a few repeats of the last at its end. */
export const LIST_BYTES: usize = 4 * BLOCK_ROWS + 64;
/** A find is a tile that may hold a row's best unit: 16 i32 scores, then the highest, the row and the tile. */
export const FIND_BYTES: usize = 80;
export const FINDS_BYTES: usize = 2048 * FIND_BYTES;

// Where a block's arrays lie in a thread's scratch space, after the block itself. Each has an entry for each row.
/** The reach, as four equal u16. */
export const REACHES: usize = 128;
/** i32: the lowest score within reach. A score is the product of two codes less half the unit's squared length. */
export const FLOORS: usize = REACHES + 8 * BLOCK_ROWS;
/** i32: a unit that may not win, or -1. */
export const BARRED: usize = FLOORS + 4 * BLOCK_ROWS;
/** f32: the distances of the second best units. */
export const SECOND_DISTANCES: usize = BARRED + 4 * BLOCK_ROWS;
/** i64: the highest score among the row's finds, above a pointer to that find. */
export const LEADS: usize = SECOND_DISTANCES + 4 * BLOCK_ROWS;
export const QUAD_ROWS: usize = LEADS + 8 * BLOCK_ROWS;
/** Beside QUAD_ROWS, four i32: the squared distances to the boxes. */
export const BOX_DISTANCES: usize = QUAD_ROWS + LIST_BYTES;
/** A list for each tile of a quad. */
export const TILE_ROWS: usize = BOX_DISTANCES + 4 * LIST_BYTES;
export const FINDS: usize = TILE_ROWS + 4 * LIST_BYTES;
/** The bounds of a block that has none of its own. */
export const SPARE_BOUNDS: usize = FINDS + FINDS_BYTES;

/** The rows being searched. Every array starts at the first of them. */
@unmanaged
export class Block {
  filter: Filter;
  rowCount: i32;
  rows: usize;
  rowBytes: usize;
  weights: usize;
  codes: usize;
  norms: usize;
  cells: usize;
  distances: usize;
  findsEnd: usize;

  at(array: usize): usize {
    return changetype<usize>(this) + array;
  }
}

export function blockBytes(quadCount: i32): i32 {
  return i32(SPARE_BOUNDS) + quadCount * 8 * BLOCK_ROWS;
}

export function distanceTo(block: Block, row: usize, unit: i32): f32 {
  const rowBytes = block.rowBytes;
  return squaredDistance(block.rows + row * rowBytes, block.weights + usize(unit) * rowBytes, rowBytes);
}

/** Makes a unit the row's best, if it is closer than the best so far, or as close and lower in number. */
export function consider(block: Block, row: usize, unit: i32): void {
  const distance = distanceTo(block, row, unit);
  const best = (u64(load<u32>(block.distances + row * 4)) << 32) | load<u32>(block.cells + row * 4);
  const offer = (u64(reinterpret<u32>(distance)) << 32) | u32(unit);
  const barred = -u64(unit === load<i32>(block.at(row * 4), BARRED));
  // Masks, since which one wins is too close to chance for a branch.
  const winner = best ^ ((best ^ offer) & -u64((offer | barred) < best));
  store<u32>(block.distances + row * 4, u32(winner >> 32));
  store<u32>(block.cells + row * 4, u32(winner));
}

/** Sets each row's reach and floor from its best distance. A row whose distance is NaN reaches nothing. */
export function updateReaches(block: Block): void {
  const scale = f32x4.splat(block.filter.scale);
  const margin = f32x4.splat(block.filter.margin);
  for (let at: usize = 0; at < usize(block.rowCount) * 4; at += 16) {
    const distances = v128.load(block.distances + at);
    const searched = f32x4.eq(distances, distances);
    const reaches = f32x4.pmin(f32x4.splat(DIAMETER), f32x4.add(f32x4.mul(f32x4.sqrt(distances), scale), margin));
    const spare = i32x4.sub(v128.load(block.norms + at), i32x4.trunc_sat_f32x4_s(f32x4.mul(reaches, reaches)));
    const floors = i32x4.sub(i32x4.shr_s(spare, 1), i32x4.splat(1));
    v128.store(block.at(at), v128.bitselect(floors, i32x4.splat(i32.MAX_VALUE), searched), FLOORS);
    // One step more, because bounds are rounded to the nearest.
    const whole = v128.and(f32x4.add(reaches, f32x4.splat(ROUNDER + 1)), searched);
    v128.store(block.at(2 * at), v128.shuffle<u16>(whole, whole, 0, 0, 0, 0, 2, 2, 2, 2), REACHES);
    v128.store(block.at(2 * at), v128.shuffle<u16>(whole, whole, 4, 4, 4, 4, 6, 6, 6, 6), REACHES + 16);
  }
}
