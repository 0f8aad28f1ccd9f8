// An exact nearest-unit search that measures few units in f32.
//
// Rows and units are scaled, pulled inside a ball, and rounded to i16 codes. Pulling in can only shorten distances, and
// the error of each code is measured. So a unit whose code lies further from a row's than the best true distance so far,
// plus the two errors, cannot win. That limit is the row's reach.
//
// Sixteen grid neighbours make a tile. Four tests, each dearer than the last, rule a tile out: a remembered bound on its
// distance less its drift since, a ball round it, a slab round it, and its codes themselves.
//
// Hot loops test at the bottom, because V8 moves what does not change out of no other kind.

import { Job } from "../job";

export const BLOCK_ROWS = 1024;
/** The radius of the ball in code steps. Its diameter fits a u16, and half the square of that an i32. */
export const RADIUS: f32 = 32000;
/** No two codes are further apart. */
export const DIAMETER: f32 = 64200;
/** Added to an f32 below 2^22 in size, leaves the nearest whole number in its low bits. */
export const ROUNDER: f32 = 12582912;

@unmanaged
export class Filter {
  job: Job;
  /** Code steps in one unit of distance. */
  scale: f32;
  /** A code is padded with zeros to whole cache lines. */
  codeBytes: usize;
  /** The number of pairs of columns that are not padding. */
  pairCount: usize;
  rowCodes: usize;
  /** i32 a row: half the squared length of its code, rounded down. */
  rowNorms: usize;
  /** f32 a row: how far its code may be from the truth. */
  rowErrors: usize;
  /** The units of each tile, as 16 i32. Scout tiles come last, and hold one unit from each of the others. */
  members: usize;
  /** From a unit's number to that of the unit below it on the grid. */
  lineUnits: i32;
  tileCount: i32;
  scoutCount: i32;
  tiles: usize;
  /** For each block, tile and row: a u16 that the distance to the tile's codes is not below. */
  bounds: usize;
  /** Blocks past this many have no room in `bounds`, and start afresh in every search. */
  rememberedBlocks: i32;

  tile(index: i32): usize {
    return this.tiles + usize(index) * tileBytes(this.job.columnCount);
  }

  centreOf(tile: usize): usize {
    return tile + CODES + 64 * this.pairCount;
  }
}

// Where the parts of a tile lie. It starts with a `Slab`, and ends with the slab's centre and axes.
/** 16 i32: minus half the squared length of each code. */
export const NORMS: usize = 64;
/** For each pair of columns, the 16 units' two i16. */
export const CODES: usize = 128;

export function codeBytes(columnCount: i32): usize {
  return usize((2 * columnCount + 63) & ~63);
}

export function tileBytes(columnCount: i32): usize {
  return CODES + 64 * usize((columnCount + 1) >> 1) + 3 * codeBytes(columnCount);
}

export function filterBytes(): i32 {
  return offsetof<Filter>();
}

export function describeCodes(at: usize, job: usize, scale: f32, codes: usize, norms: usize, errors: usize): void {
  const filter = changetype<Filter>(at);
  filter.job = changetype<Job>(job);
  const columnCount = filter.job.columnCount;
  filter.scale = scale;
  filter.codeBytes = codeBytes(columnCount);
  filter.pairCount = usize((columnCount + 1) >> 1);
  filter.rowCodes = codes;
  filter.rowNorms = norms;
  filter.rowErrors = errors;
}

export function describeTiles(
  at: usize,
  members: usize,
  lineUnits: i32,
  tileCount: i32,
  scoutCount: i32,
  tiles: usize,
  bounds: usize,
  rememberedBlocks: i32,
): void {
  const filter = changetype<Filter>(at);
  filter.members = members;
  filter.lineUnits = lineUnits;
  filter.tileCount = tileCount;
  filter.scoutCount = scoutCount;
  filter.tiles = tiles;
  filter.bounds = bounds;
  filter.rememberedBlocks = rememberedBlocks;
}
