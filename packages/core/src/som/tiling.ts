import type { Grid } from "./grid.ts";

export const TILE_UNITS = 16;
/** A unit near the middle of a 4 x 4 tile. */
const SCOUT_SLOT = 6;

/** Which band of the grid, about four cells across, each unit lies in. */
function bandsOf({ topology, size, positions, coordinates }: Grid): number[] {
  if (topology === "spherical") return positions.map((position) => Math.floor(position[2] / 3));
  if (size.length === 3) return coordinates.map((place) => (place[2] >> 1) * size[1] + (place[1] >> 1));
  return coordinates.map((place) => place[1] >> 2);
}

/**
 * The units in an order where each 16 lie close together on the grid, which winds to and fro along bands; then one
 * scout from each 16. Both lists are padded to whole tiles with the last unit.
 */
export function tileUnits(grid: Grid): { members: Int32Array; tiles: number; scouts: number } {
  const { unitCount, coordinates } = grid;
  const tiles = Math.ceil(unitCount / TILE_UNITS);
  const scouts = Math.ceil(tiles / TILE_UNITS);
  const bands = bandsOf(grid);
  const along = bands.map((band, unit) => (band % 2 === 0 ? 1 : -1) * coordinates[unit][0]);
  const order = bands.map((_, unit) => unit).sort((a, b) => bands[a] - bands[b] || along[a] - along[b]);
  const members = new Int32Array((tiles + scouts) * TILE_UNITS).fill(order[unitCount - 1]);
  members.set(order);
  for (let tile = 0; tile < tiles; tile++) members[tiles * TILE_UNITS + tile] = members[tile * TILE_UNITS + SCOUT_SLOT];
  return { members, tiles, scouts };
}
