import { BLOCK_ROWS, DIAMETER, Filter, ROUNDER } from "./filter";

/** A find is a tile that may hold a row's best unit: 16 i32 scores, then the highest, the row and the tile's members. */
export const FIND_BYTES: usize = 80;
export const FINDS_BYTES: usize = 12 * BLOCK_ROWS * FIND_BYTES;
/** A trial is a row and a unit to be measured in f32, as two i32. */
export const TRIALS_BYTES: usize = 8 * BLOCK_ROWS;

// Where a block's arrays lie in a thread's scratch space, after the block itself.
/** For each of the 256 sets of eight bits, the numbers of the bits that are set, as eight u16. */
export const BIT_LISTS: usize = 128;
/** u16 a row. */
export const REACHES: usize = BIT_LISTS + 4096;
/** i32 a row: the lowest score within reach. A score is the product of two codes less half the unit's squared length. */
export const FLOORS: usize = REACHES + 2 * BLOCK_ROWS;
/** i32 a row: a unit that may not win, or -1. */
export const BARRED: usize = FLOORS + 4 * BLOCK_ROWS;
/** f32 a row: the distance of its second best unit. */
export const SECOND_DISTANCES: usize = BARRED + 4 * BLOCK_ROWS;
/** i64 a row: the highest score among its finds, above a pointer to that find. */
export const LEADS: usize = SECOND_DISTANCES + 4 * BLOCK_ROWS;
/** Two lists of rows, as u16, each with room for a few more. */
export const UNSURE_ROWS: usize = LEADS + 8 * BLOCK_ROWS;
export const NEAR_ROWS: usize = UNSURE_ROWS + 2 * BLOCK_ROWS + 64;
/** u32, beside UNSURE_ROWS. */
export const BOX_DISTANCES: usize = NEAR_ROWS + 2 * BLOCK_ROWS + 64;
export const TRIALS: usize = BOX_DISTANCES + 4 * BLOCK_ROWS;
export const FINDS: usize = TRIALS + TRIALS_BYTES + 192;
/** The bounds of a block that has none of its own. After them come each tile's marks, a bit for each row. */
export const SPARE_BOUNDS: usize = FINDS + FINDS_BYTES;

/** The rows being searched. Every array starts at the first of them. */
@unmanaged
export class Block {
  filter: Filter;
  rowCount: usize;
  rows: usize;
  present: usize;
  codes: usize;
  norms: usize;
  errors: usize;
  cells: usize;
  distances: usize;
  /** The largest error of any unit's code. */
  unitError: f32;
  findsEnd: usize;

  at(offset: usize): usize {
    return changetype<usize>(this) + offset;
  }
}

export const MARK_BYTES: usize = BLOCK_ROWS / 8;

export function blockBytes(tileCount: i32): i32 {
  return i32(SPARE_BOUNDS) + tileCount * (2 * BLOCK_ROWS + i32(MARK_BYTES));
}

/** Sets each row's reach and floor from its best distance. A row whose distance is NaN reaches nothing. */
export function updateReaches(block: Block): void {
  const scale = f32x4.splat(block.filter.scale);
  const unitError = f32x4.splat(block.unitError);
  for (let at: usize = 0; at < block.rowCount * 4; at += 16) {
    const distances = v128.load(block.distances + at);
    const searched = f32x4.eq(distances, distances);
    const margins = f32x4.add(unitError, v128.load(block.errors + at));
    const reaches = f32x4.pmin(f32x4.splat(DIAMETER), f32x4.add(f32x4.mul(f32x4.sqrt(distances), scale), margins));
    const halfSquares = i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4.mul(reaches, reaches), f32x4.splat(0.5)));
    const floors = i32x4.sub(v128.load(block.norms + at), halfSquares);
    v128.store(block.at(at), v128.bitselect(floors, i32x4.splat(i32.MAX_VALUE), searched), FLOORS);
    // Two steps more, because bounds are rounded.
    const whole = v128.and(f32x4.add(reaches, f32x4.splat(ROUNDER + 2)), searched);
    v128.store64_lane(block.at(REACHES + (at >> 1)), v128.shuffle<u16>(whole, whole, 0, 2, 4, 6, 0, 2, 4, 6), 0);
  }
}
