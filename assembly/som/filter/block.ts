import { BLOCK_ROWS, DIAMETER, Filter, ROUNDER } from "./filter";

/** A find is a tile that may hold a row's best unit: 16 i32 scores, then the highest, the row and the tile's members. */
export const FIND_BYTES: usize = 80;
export const FINDS_BYTES: usize = 10 * BLOCK_ROWS * FIND_BYTES;
/** A trial is a row and a unit to be measured in f32, as two i32. */
export const TRIALS_BYTES: usize = 8 * BLOCK_ROWS;

// Where a block's arrays lie in a thread's scratch space, after the block itself.
/** For each of the 256 sets of eight bits, the numbers of the bits that are set, as eight u16. */
export const BIT_LISTS: usize = 128;
/** For each of the 16 sets of four bits, two swizzles that move the chosen u16, and i32, to the front. */
export const PACKINGS: usize = BIT_LISTS + 256 * 16;
/** u16 a row. */
export const REACHES: usize = PACKINGS + 16 * 32;
/** i32 a row: the lowest score within reach. A score is the product of two codes less half the unit's squared length. */
export const FLOORS: usize = REACHES + 2 * BLOCK_ROWS;
/** i32 a row: a unit that may not win, or -1. */
export const BARRED: usize = FLOORS + 4 * BLOCK_ROWS;
/** f32 a row: the distance of its second best unit. */
export const SECOND_DISTANCES: usize = BARRED + 4 * BLOCK_ROWS;
/** i64 a row: the highest score among its finds, above a pointer to that find. */
export const LEADS: usize = SECOND_DISTANCES + 4 * BLOCK_ROWS;
/** i32 and f32 a row: half its code's squared length, and its reach. */
export const LIMITS: usize = LEADS + 8 * BLOCK_ROWS;
/** u16: the rows that may have the tile at hand in reach. It has room for a few more, as have the arrays beside it. */
export const LISTED_ROWS: usize = LIMITS + 8 * BLOCK_ROWS;
/** Up to a vector for each listed row: see products.ts. */
export const PRODUCTS: usize = LISTED_ROWS + 2 * BLOCK_ROWS + 64;
/** f32 for each listed row: a squared distance. */
export const SQUARES: usize = PRODUCTS + 16 * BLOCK_ROWS + 64;
/** For each listed row, its new bound in the low half of four bytes. */
export const DISTANCES: usize = SQUARES + 4 * BLOCK_ROWS + 64;
/** 16 bytes for each four listed rows, starting with a bit for each that is within reach. */
export const VERDICTS: usize = DISTANCES + 4 * BLOCK_ROWS + 64;
export const TRIALS: usize = VERDICTS + 4 * BLOCK_ROWS + 64;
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

export function fillTables(block: Block): void {
  for (let bits: usize = 0; bits < 256; bits++) {
    for (let left = bits, entry: usize = 0; left; left &= left - 1, entry++) {
      store<u16>(block.at(bits * 16 + entry * 2), ctz(left), BIT_LISTS);
      if (bits >= 16) continue;
      store<u16>(block.at(bits * 32 + entry * 2), 0x0100 + 0x0202 * ctz(left), PACKINGS);
      store<u32>(block.at(bits * 32 + entry * 4), 0x03020100 + 0x04040404 * u32(ctz(left)), PACKINGS + 16);
    }
  }
}

/** Sets each row's reach and floor from its best distance. A row whose distance is NaN reaches nothing. */
export function updateReaches(block: Block): void {
  // Rounded up by the most that an f32 distance can be off.
  const scale = f32x4.splat(block.filter.scale * (1 + f32(block.filter.job.columnCount / 8 + 8) * f32.EPSILON));
  const unitError = f32x4.splat(block.unitError);
  for (let at: usize = 0; at < block.rowCount * 4; at += 16) {
    const distances = v128.load(block.distances + at);
    const searched = f32x4.eq(distances, distances);
    const margins = f32x4.add(unitError, v128.load(block.errors + at));
    const reaches = f32x4.pmin(f32x4.splat(DIAMETER), f32x4.add(f32x4.mul(f32x4.sqrt(distances), scale), margins));
    const halfSquares = i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4.mul(reaches, reaches), f32x4.splat(0.5)));
    const norms = v128.load(block.norms + at);
    const floors = i32x4.sub(norms, halfSquares);
    v128.store(block.at(at), v128.bitselect(floors, i32x4.splat(i32.MAX_VALUE), searched), FLOORS);
    // Two steps more, because bounds are rounded.
    const limits = v128.bitselect(f32x4.add(reaches, f32x4.splat(2)), f32x4.splat(-1), searched);
    v128.store(block.at(2 * at), v128.shuffle<i32>(norms, limits, 0, 4, 1, 5), LIMITS);
    v128.store(block.at(2 * at), v128.shuffle<i32>(norms, limits, 2, 6, 3, 7), LIMITS + 16);
    const whole = v128.and(f32x4.add(limits, f32x4.splat(ROUNDER)), searched);
    v128.store64_lane(block.at(REACHES + (at >> 1)), v128.shuffle<u16>(whole, whole, 0, 2, 4, 6, 0, 2, 4, 6), 0);
  }
}
