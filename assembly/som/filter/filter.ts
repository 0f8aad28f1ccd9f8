// An exact nearest-unit search that measures few units in f32.
//
// Rows and units are rotated to principal axes, pulled inside a ball, and rounded to i16 codes. Rotating keeps
// distances, pulling in can only shorten them, and the error of each code is measured. So a unit whose code lies further
// from a row's than the best true distance so far, plus the two errors, cannot win. That limit is the row's reach.
//
// Sixteen grid neighbours make a tile. Three tests, each dearer than the last, rule a tile out: a remembered bound on
// its distance less its drift since, its bounding box, and its codes themselves.

import { Job } from "../job";

export const BLOCK_ROWS = 512;
/** The radius of the ball in code steps. Its diameter fits a u16, and half the square of that an i32. */
export const RADIUS: f32 = 32000;
/** No two codes are further apart. */
export const DIAMETER: f32 = 64200;
/** Added to an f32 below 2^22 in size, leaves the nearest whole number in its low bits. */
export const ROUNDER: f32 = 12582912;

@unmanaged
export class Filter {
  job: Job;
  /** f32. For each 16 axes and each column of the data: the column's share in those axes, in code steps. */
  rotation: usize;
  /** Code steps in one unit of distance, rounded up by the most that an f32 distance can be off. */
  scale: f32;
  /** A code is padded with zeros to whole vectors. */
  codeBytes: usize;
  /** The number of pairs of axes that are not padding. */
  pairCount: usize;
  rowCodes: usize;
  /** i32 a row: half the squared length of its code, rounded down. */
  rowNorms: usize;
  /** f32 a row: how far its code may be from the truth. */
  rowErrors: usize;
  /** The units of each tile, as 16 i32. Scout tiles come last, and hold one unit from each of the others. */
  members: usize;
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
}

// Where the parts of a tile lie.
/** i32: the furthest that any of its codes moved when it was last encoded. */
export const DRIFT: usize = 0;
/** f32: the largest error of its codes. */
export const ERROR: usize = 4;
/** 16 i32: minus half the squared length of each code. */
export const NORMS: usize = 64;
/** For each pair of axes, the 16 units' two i16. Then the box: for each eight axes, the lowest and the highest codes. */
export const CODES: usize = 128;

export function codeBytes(columnCount: i32): usize {
  return usize((2 * columnCount + 15) & ~15);
}

export function tileBytes(columnCount: i32): usize {
  return (CODES + 18 * codeBytes(columnCount) + 63) & ~63;
}

export function filterBytes(): i32 {
  return offsetof<Filter>();
}

/** `scale` is the code steps in one unit of distance, which `rotation` must already include. */
export function describeCodes(
  at: usize,
  job: usize,
  rotation: usize,
  scale: f32,
  codes: usize,
  norms: usize,
  errors: usize,
): void {
  const filter = changetype<Filter>(at);
  filter.job = changetype<Job>(job);
  const columnCount = filter.job.columnCount;
  filter.rotation = rotation;
  filter.scale = scale * (1 + f32(columnCount / 8 + 8) * f32.EPSILON);
  filter.codeBytes = codeBytes(columnCount);
  filter.pairCount = usize((columnCount + 1) >> 1);
  filter.rowCodes = codes;
  filter.rowNorms = norms;
  filter.rowErrors = errors;
}

export function describeTiles(
  at: usize,
  members: usize,
  tileCount: i32,
  scoutCount: i32,
  tiles: usize,
  bounds: usize,
  rememberedBlocks: i32,
): void {
  const filter = changetype<Filter>(at);
  filter.members = members;
  filter.tileCount = tileCount;
  filter.scoutCount = scoutCount;
  filter.tiles = tiles;
  filter.bounds = bounds;
  filter.rememberedBlocks = rememberedBlocks;
}
