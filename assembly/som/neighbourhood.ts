/** Where the units are. Distances on a sphere are chords. */
@unmanaged
export class Layout {
  /** f32, in groups of four units: their four x, four y and four z. */
  positions: usize;
  unitCount: i32;
  /** The distance after which each axis repeats, or Infinity. */
  periodX: f32;
  periodY: f32;
  periodZ: f32;
  bubble: bool;
}

export function layoutBytes(): i32 {
  return offsetof<Layout>();
}

export function describeLayout(
  at: usize,
  positions: usize,
  unitCount: i32,
  periodX: f32,
  periodY: f32,
  periodZ: f32,
  bubble: bool,
): void {
  const layout = changetype<Layout>(at);
  layout.positions = positions;
  layout.unitCount = unitCount;
  layout.periodX = periodX;
  layout.periodY = periodY;
  layout.periodZ = periodZ;
  layout.bubble = bubble;
}

/** Lets a bubble of radius 1 reach hexagonal neighbours, whose rounded positions are not exactly 1 apart. */
const BUBBLE_SLACK: f32 = 1e-3;

function squaredGap(positions: v128, centre: v128, period: v128): v128 {
  const gap = f32x4.abs(f32x4.sub(positions, centre));
  const shortest = f32x4.pmin(gap, f32x4.sub(period, gap));
  return f32x4.mul(shortest, shortest);
}

/** In memory, because V8 builds a constant vector afresh, in three instructions, at each use. */
const EXP2_NUMBERS = memory.data<f32>([12582912, 0.0013333558, 0.009618129, 0.05550411, 0.2402265, Mathf.LN2, 1]);

function exp2Number(index: usize): v128 {
  return v128.load32_splat(EXP2_NUMBERS + index * 4);
}

function hornerStep(sum: v128, x: v128, index: usize): v128 {
  return f32x4.add(f32x4.mul(sum, x), exp2Number(index));
}

/** 2 to the power of numbers from -126 to 0, to 3 parts in a million. */
function exp2(exponents: v128): v128 {
  const rounder = exp2Number(0);
  const rounded = f32x4.add(exponents, rounder);
  const fraction = f32x4.sub(exponents, f32x4.sub(rounded, rounder));
  let power = hornerStep(exp2Number(1), fraction, 2);
  power = hornerStep(hornerStep(power, fraction, 3), fraction, 4);
  power = hornerStep(hornerStep(power, fraction, 5), fraction, 6);
  return i32x4.add(power, i32x4.shl(rounded, 23));
}

/** Points to a unit's x. Its y and z are 16 and 32 bytes on. */
export function positionOf(layout: Layout, unit: i32): usize {
  return layout.positions + usize(unit >> 2) * 48 + usize(unit & 3) * 4;
}

/** How far a neighbourhood goes. A Gaussian is 0 beyond `reach` times sigma. */
export function radiusOf(layout: Layout, sigma: f32, reach: f32): f32 {
  return layout.bubble ? sigma + BUBBLE_SLACK : sigma * reach;
}

/** Writes the f32 shares in a neighbourhood of the units from `first`, a multiple of four, to `end`. */
export function fillShares(
  layout: Layout,
  centre: usize,
  sigma: f32,
  radius: f32,
  first: usize,
  end: usize,
  shares: usize,
): void {
  const x = v128.load32_splat(centre);
  const y = v128.load32_splat(centre, 16);
  const z = v128.load32_splat(centre, 32);
  const periodX = f32x4.splat(layout.periodX);
  const periodY = f32x4.splat(layout.periodY);
  const periodZ = f32x4.splat(layout.periodZ);
  const limit = f32x4.splat(radius * radius);
  const falloff = f32x4.splat(layout.bubble ? 0 : -Mathf.LOG2E / (2 * sigma * sigma));
  const sharesEnd = shares + end * 4;
  let out = shares + first * 4;
  let group = layout.positions + first * 12;
  do {
    let squares = inline.always(squaredGap(v128.load(group), x, periodX));
    squares = f32x4.add(squares, inline.always(squaredGap(v128.load(group, 16), y, periodY)));
    squares = f32x4.add(squares, inline.always(squaredGap(v128.load(group, 32), z, periodZ)));
    const inside = f32x4.le(squares, limit);
    v128.store(
      out,
      v128.any_true(inside) ? v128.and(inside, inline.always(exp2(f32x4.mul(squares, falloff)))) : inside,
    );
    out += 16;
    group += 48;
  } while (out < sharesEnd);
}
