// An exact nearest-unit search that measures few units in f32.
//
// Rows and units are rotated to principal axes, pulled inside a ball, and rounded to i16 codes. Rotating keeps
// distances, pulling in can only shorten them, and rounding changes them by at most `margin`. So a unit whose code lies
// further from a row's than the best true distance so far, plus the margin, cannot win. That limit is the row's reach.
//
// Sixteen grid neighbours make a tile, and four tiles a quad. Three tests, each dearer than the last, rule tiles out:
// a remembered bound on the distance less the tile's drift since, the tile's bounding box, and the codes themselves.

import { Job } from "../job";

export const BLOCK_ROWS = 256;
/** The radius of the ball in code steps: the square of its diameter, with rounding, fits an i32. */
export const RADIUS: f32 = 23000;
/** No two codes are further apart. */
export const DIAMETER: f32 = 46200;
/** Added to an f32 below 2^22 in size, leaves the nearest whole number in its low bits. */
export const ROUNDER: f32 = 12582912;

@unmanaged
export class Filter {
  job: Job;
  /** f32, a row for each column of the data: its share in each axis, in code steps. Padded to 16 axes. */
  rotation: usize;
  /** Code steps in one unit of distance, rounded up by the most that an f32 distance can be off. */
  scale: f32;
  margin: f32;
  rowCodes: usize;
  /** i32 a row: the squared length of its code. */
  rowNorms: usize;
  /** The units of each tile, as 16 i32. Scout tiles follow those of the quads, and hold one unit from each of them. */
  members: usize;
  quadCount: i32;
  scoutCount: i32;
  /** For each tile: 16 i32 of minus half the squared lengths, then for each pair of axes the 16 units' two i16. */
  tiles: usize;
  /** For each quad and pair of axes: the four tiles' two lowest codes, then their two highest. */
  boxes: usize;
  /** u16 a tile: the furthest that any of its codes moved when it was last encoded. */
  drifts: usize;
  /** For each block, quad and row: four u16, which the distances to the tiles' codes are not below. */
  bounds: usize;
  /** Blocks past this many have no room in `bounds`, and start afresh in every search. */
  rememberedBlocks: i32;

  get codeBytes(): usize {
    return this.job.rowBytes >> 1;
  }

  tile(index: i32): usize {
    return this.tiles + usize(index) * (64 + 16 * this.codeBytes);
  }

  box(quad: i32): usize {
    return this.boxes + usize(quad) * 8 * this.codeBytes;
  }

  member(tile: i32, slot: i32): i32 {
    return load<i32>(this.members + usize(tile * 16 + slot) * 4);
  }
}

export function filterBytes(): i32 {
  return offsetof<Filter>();
}

/** `scale` is the code steps in one unit of distance, which `rotation` must already include. */
export function describeCodes(at: usize, job: usize, rotation: usize, scale: f32, codes: usize, norms: usize): void {
  const filter = changetype<Filter>(at);
  filter.job = changetype<Job>(job);
  filter.rotation = rotation;
  filter.rowCodes = codes;
  filter.rowNorms = norms;
  const axes = f32(filter.job.rowBytes >> 2);
  const sumError = (axes + 8) * f32.EPSILON;
  filter.scale = scale * (1 + sumError);
  // For the row and again for the unit: half a step along each axis, and the error of the f32 rotation.
  filter.margin = sqrt(axes) * (1 + RADIUS * sumError) + 2 * RADIUS * sumError;
}

export function describeTiles(
  at: usize,
  members: usize,
  quadCount: i32,
  scoutCount: i32,
  tiles: usize,
  boxes: usize,
  drifts: usize,
  bounds: usize,
  rememberedBlocks: i32,
): void {
  const filter = changetype<Filter>(at);
  filter.members = members;
  filter.quadCount = quadCount;
  filter.scoutCount = scoutCount;
  filter.tiles = tiles;
  filter.boxes = boxes;
  filter.drifts = drifts;
  filter.bounds = bounds;
  filter.rememberedBlocks = rememberedBlocks;
}
