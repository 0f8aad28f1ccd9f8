import { pow } from "@flarescope/wasm";
import type { Random } from "../random.ts";
import type { PrincipalAxes } from "./axes.ts";
import type { PlacedRows, SomHeap } from "./frame.ts";
import { extents, type Grid, type GridShape, stepAlong } from "./grid.ts";
import { nearestSphereSize } from "./sphere.ts";

export const automaticUnitCount = (rowCount: number) => Math.ceil(5 * Math.sqrt(rowCount));

/** 5 √rows units, with sides in the ratio of the data's deviations along its principal axes. */
export function automaticSize(
  rowCount: number,
  variances: readonly number[],
  dimensions: number,
  { lattice, topology }: Omit<GridShape, "size">,
): number[] {
  let units = automaticUnitCount(rowCount);
  if (topology === "spherical") return [nearestSphereSize(units)];
  const evenRows = lattice === "hexagonal" && topology === "toroidal";
  const deviations = variances.map((variance) => (variances[0] > 0 ? Math.sqrt(variance / variances[0]) : 1));
  const size: number[] = [];
  for (let axis = dimensions - 1; axis >= 0; axis--) {
    const shape = deviations.slice(0, axis).reduce((product, longer) => (product * deviations[axis]) / longer, 1);
    const step = evenRows && axis === 1 ? 2 : 1;
    size[axis] = step * Math.max(1, Math.round(pow(units * (shape || 0), 1 / (axis + 1)) / step));
    units /= size[axis];
  }
  return size;
}

/** A side of an even grid of units. A row lies `offset + direction · row` units along it. */
export interface PlaneSide {
  length: number;
  /** From one unit's number to the next one's along this side. */
  step: number;
  offset: number;
  direction: Float64Array;
}

/** Spans one deviation each way along the principal axes, the first of them along the grid's longest side. */
export function startOnAxes(heap: SomHeap, units: PlacedRows, grid: Grid, principal: PrincipalAxes): PlaneSide[] {
  const { positions, unitCount, size } = grid;
  const { mean, axes, variances } = principal;
  const spans = extents(positions);
  const sides: PlaneSide[] = [];
  const longestFirst = [0, 1, 2].sort((first, second) => spans[second] - spans[first]);
  const [first, second, third] = longestFirst.map((side, rank) => {
    const middle = positions.reduce((sum, position) => sum + position[side], 0) / unitCount;
    const slope = spans[side] > 0 ? (2 * Math.sqrt(variances[rank])) / spans[side] : 0;
    if (slope > 0) {
      const direction = axes[rank].map((share) => share / slope);
      const offset = direction.reduce((place, share, column) => place - share * mean[column], middle);
      sides.push({ length: size[side], step: stepAlong(size, side), offset, direction });
    }
    return (unit: number) => slope * (positions[unit][side] - middle);
  });
  const { placeOnAxes } = heap.kernels;
  const { pointer, rowBytes } = units;
  heap.scope(() => {
    const basis = heap.put(Float64Array.from([mean, ...axes].flatMap((row) => [...row])));
    for (let unit = 0; unit < unitCount; unit++) {
      placeOnAxes(pointer + unit * rowBytes, rowBytes, basis, first(unit), second(unit), third(unit));
    }
  });
  return sides;
}

/** Each unit copies a random row, with the mean where that has no value. */
export function startOnRows(
  heap: SomHeap,
  units: PlacedRows,
  rows: PlacedRows,
  mean: Float64Array,
  random: Random,
): void {
  const stride = mean.length;
  const weights = heap.f32(units.pointer, units.rowCount * stride);
  const order = random.permutation(rows.rowCount);
  for (let unit = 0; unit < units.rowCount; unit++) {
    const row = heap.f32(rows.pointer + order[unit % order.length] * rows.rowBytes, stride);
    weights.set(
      row.map((value, column) => (Number.isNaN(value) ? mean[column] : value)),
      unit * stride,
    );
  }
}
