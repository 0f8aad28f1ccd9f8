// The two tests of rows against a tile's shape. Each reads the list in LISTED_ROWS, sets those rows' bounds, and keeps
// in the list the rows that still have the tile in reach.

import { Block, DISTANCES, LIMITS, LISTED_ROWS, PACKINGS, SQUARES, VERDICTS } from "./block";
import { ROUNDER } from "./filter";
import { fourProducts, multiplyByAxes, multiplyByCentre } from "./products";
import { Slab } from "./slab";

/** Takes more off a squared distance from the centre than f32 can have added to what is left of it off the plane. */
const SQUARES_SHRINK: f32 = 0.999998;

/** The entries in LIMITS of two rows. */
function limitsOf(block: Block, entry: usize): v128 {
  const first = v128.load64_zero(block.at(usize(load<u16>(entry)) * 8), LIMITS);
  return v128.load64_lane(block.at(usize(load<u16>(entry, 2)) * 8), first, 1, LIMITS);
}

/** f32 that are not negative order as integers do, and the others come out lower. */
function atLeastZero(values: v128, zero: v128): v128 {
  return i32x4.max_s(values, zero);
}

/** Sets the listed rows' bounds from DISTANCES, and keeps the rows, with their SQUARES, whose bits are set in VERDICTS. */
function keepRows(block: Block, end: usize, bounds: usize): usize {
  const list = block.at(LISTED_ROWS);
  let entry = list;
  let arrays = block.at(0);
  let kept: usize = 0;
  do {
    store<u16>(bounds + usize(load<u16>(entry)) * 2, load<u16>(arrays, DISTANCES));
    store<u16>(bounds + usize(load<u16>(entry, 2)) * 2, load<u16>(arrays, DISTANCES + 4));
    store<u16>(bounds + usize(load<u16>(entry, 4)) * 2, load<u16>(arrays, DISTANCES + 8));
    store<u16>(bounds + usize(load<u16>(entry, 6)) * 2, load<u16>(arrays, DISTANCES + 12));
    const near = load<usize>(arrays, VERDICTS);
    const packing = block.at(near * 32);
    v128.store64_lane(list + kept, i8x16.swizzle(v128.load64_zero(entry), v128.load(packing, PACKINGS)), 0);
    v128.store(
      block.at(2 * kept),
      i8x16.swizzle(v128.load(arrays, SQUARES), v128.load(packing, PACKINGS + 16)),
      SQUARES,
    );
    kept += 2 * popcnt(near);
    entry += 8;
    arrays += 16;
  } while (entry < end);
  // The last row was repeated to fill a group of four.
  const verdicts = load<usize>(arrays - 16, VERDICTS);
  return list + kept - (verdicts >> 3) * (entry - end);
}

/** Writes four rows' DISTANCES, rounded, and their VERDICTS. `front` and `back` are their limits. */
function judge(arrays: usize, distances: v128, front: v128, back: v128, rounder: v128): void {
  v128.store(arrays, f32x4.add(distances, rounder), DISTANCES);
  store<i32>(arrays, i32x4.bitmask(f32x4.le(distances, v128.shuffle<f32>(front, back, 1, 3, 5, 7))), VERDICTS);
}

/** Tests against the ball. Beside the rows it keeps, it leaves their f32 squared distances from the centre in SQUARES. */
export function keepRowsNearBall(block: Block, slab: Slab, centre: usize, end: usize, bounds: usize): usize {
  v128.store(end, v128.load16_splat(end - 2));
  multiplyByCentre(block, end, centre);
  const centreNorm = i32x4.splat(slab.centreNorm);
  const radius = f32x4.splat(slab.radius);
  const rounder = f32x4.splat(ROUNDER);
  const zero = i32x4.splat(0);
  let entry = block.at(LISTED_ROWS);
  let arrays = block.at(0);
  let products = block.at(0);
  do {
    const front = inline.always(limitsOf(block, entry));
    const back = inline.always(limitsOf(block, entry + 4));
    const norms = i32x4.add(v128.shuffle<i32>(front, back, 0, 2, 4, 6), centreNorm);
    const halves = f32x4.convert_i32x4_s(i32x4.max_s(i32x4.sub(norms, inline.always(fourProducts(products))), zero));
    const squares = f32x4.add(halves, halves);
    v128.store(arrays, squares, SQUARES);
    inline.always(judge(arrays, atLeastZero(f32x4.sub(f32x4.sqrt(squares), radius), zero), front, back, rounder));
    entry += 8;
    arrays += 16;
    products += 32;
  } while (entry < end);
  return keepRows(block, end, bounds);
}

/** The square of how far lengths exceed an extent. */
function squaredExcess(lengths: v128, extent: v128, zero: v128): v128 {
  const excess = atLeastZero(f32x4.sub(lengths, extent), zero);
  return f32x4.mul(excess, excess);
}

/** Tests against the slab, after the ball. */
export function keepRowsNearSlab(block: Block, slab: Slab, centre: usize, end: usize, bounds: usize): usize {
  const squaresEnd = block.at(SQUARES + 2 * (end - block.at(LISTED_ROWS)));
  v128.store(end, v128.load16_splat(end - 2));
  v128.store(squaresEnd, v128.load32_splat(squaresEnd - 4));
  multiplyByAxes(block, end + ((block.at(LISTED_ROWS) - end) & 7), centre + block.filter.codeBytes);
  const firstOrigin = i32x4.splat(slab.firstOrigin);
  const secondOrigin = i32x4.splat(slab.secondOrigin);
  const axisScale = f32x4.splat(slab.axisScale);
  const firstExtent = f32x4.splat(slab.firstExtent);
  const secondExtent = f32x4.splat(slab.secondExtent);
  const thickness = f32x4.splat(slab.thickness);
  const zero = i32x4.splat(0);
  let arrays = block.at(0);
  let products = block.at(0);
  do {
    const front = inline.always(fourProducts(products));
    const back = inline.always(fourProducts(products + 32));
    const firstProducts = i32x4.abs(i32x4.sub(v128.shuffle<i32>(front, back, 0, 2, 4, 6), firstOrigin));
    const secondProducts = i32x4.abs(i32x4.sub(v128.shuffle<i32>(front, back, 1, 3, 5, 7), secondOrigin));
    const first = f32x4.mul(f32x4.convert_i32x4_s(firstProducts), axisScale);
    const second = f32x4.mul(f32x4.convert_i32x4_s(secondProducts), axisScale);
    const inPlane = f32x4.add(f32x4.mul(first, first), f32x4.mul(second, second));
    const offPlane = f32x4.sub(f32x4.mul(v128.load(arrays, SQUARES), f32x4.splat(SQUARES_SHRINK)), inPlane);
    const along = f32x4.add(squaredExcess(first, firstExtent, zero), squaredExcess(second, secondExtent, zero));
    const across = squaredExcess(f32x4.sqrt(atLeastZero(offPlane, zero)), thickness, zero);
    v128.store(arrays, f32x4.add(along, across), SQUARES);
    arrays += 16;
    products += 64;
  } while (arrays + SQUARES < squaresEnd);

  const rounder = f32x4.splat(ROUNDER);
  let entry = block.at(LISTED_ROWS);
  arrays = block.at(0);
  do {
    const distances = f32x4.sqrt(v128.load(arrays, SQUARES));
    inline.always(judge(arrays, distances, limitsOf(block, entry), limitsOf(block, entry + 4), rounder));
    entry += 8;
    arrays += 16;
  } while (entry < end);
  return keepRows(block, end, bounds);
}
