import type { Table } from "@flarescope/core";
import { separationArcsec } from "@flarescope/survey";

export interface Neighbour {
  readonly row: number;
  /** NaN without positions. */
  readonly arcsec: number;
}

/** The other rows of a row's observation: nearest first, then those without a position in the table's order. */
export function fieldNeighbours(table: Table, own: number): Neighbour[] {
  const [missions, observations] = [table.text("mission"), table.text("obs_id")];
  const [ra, dec] = [table.numbers("ra"), table.numbers("dec")];
  const position = (row: number) => ({ raDegrees: ra[row], decDegrees: dec[row] });
  const found: Neighbour[] = [];
  if (!observations[own]) return found;
  for (let row = 0; row < table.rowCount; row++) {
    if (observations[row] !== observations[own] || missions[row] !== missions[own] || row === own) continue;
    found.push({ row, arcsec: separationArcsec(position(own), position(row)) });
  }
  return found.sort((a, b) => a.arcsec - b.arcsec || Number(Number.isNaN(a.arcsec)) - Number(Number.isNaN(b.arcsec)));
}
