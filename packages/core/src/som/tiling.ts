import type { Grid } from "./grid.ts";

export const TILE_UNITS = 16;
export const QUAD_UNITS = 4 * TILE_UNITS;

/** Sorts units along the axis where they spread most, cuts them near the middle at a whole tile or quad, and repeats. */
function arrange(units: Int32Array, axes: Float64Array[]): void {
  if (units.length <= TILE_UNITS) return;
  const spreads = axes.map((places) => {
    let low = places[units[0]];
    let high = low;
    for (let index = 1; index < units.length; index++) {
      const place = places[units[index]];
      if (place < low) low = place;
      if (place > high) high = place;
    }
    return high - low;
  });
  const places = axes[spreads.indexOf(Math.max(...spreads))];
  units.sort((first, second) => places[first] - places[second] || first - second);
  const piece = units.length > QUAD_UNITS ? QUAD_UNITS : TILE_UNITS;
  const cut = piece * Math.floor(Math.ceil(units.length / piece) / 2);
  arrange(units.subarray(0, cut), axes);
  arrange(units.subarray(cut), axes);
}

/**
 * The units in an order where each 16, and each 64, lie close together on the grid; then one scout from each 16.
 * Both lists are padded with their last entry.
 */
export function tileUnits({ positions, unitCount }: Grid): { members: Int32Array; quads: number; scouts: number } {
  const quads = Math.ceil(unitCount / QUAD_UNITS);
  const scouts = Math.ceil(quads / 4);
  const members = new Int32Array(quads * QUAD_UNITS + scouts * TILE_UNITS);
  for (let unit = 0; unit < unitCount; unit++) members[unit] = unit;
  const axes = [0, 1, 2].map((axis) => new Float64Array(positions.map((position) => position[axis])));
  arrange(members.subarray(0, unitCount), axes);
  members.fill(members[unitCount - 1], unitCount);
  for (let tile = 0; tile < 4 * quads; tile++) members[quads * QUAD_UNITS + tile] = members[tile * TILE_UNITS + 6];
  return { members, quads, scouts };
}
