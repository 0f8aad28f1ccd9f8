import { type Column, isNumeric, type Table } from "@flarescope/core";
import { cos } from "@flarescope/wasm";
import type { Catalogue } from "./catalogue.ts";
import { ARCSECONDS_PER_DEGREE, type SkyPosition, separationArcsec } from "./sky-position.ts";

export const SEPARATION_COLUMN = "match_arcsec";

/** The place in `byDeclination` of the first row at or north of a declination. */
function firstFrom({ byDeclination, decDegrees }: Catalogue, degrees: number): number {
  let low = 0;
  for (let high = byDeclination.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (decDegrees[byDeclination[middle]] < degrees) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The catalogue's rows within its radius of a position, nearest first. */
function rowsNear(catalogue: Catalogue, position: SkyPosition): { row: number; arcsec: number }[] {
  const { byDeclination, raDegrees, decDegrees, radiusArcsec } = catalogue;
  const reach = radiusArcsec / ARCSECONDS_PER_DEGREE;
  // Generous: twice the span of RA that the radius covers on the side nearer the pole.
  const raReach = (2 * reach) / Math.max(0, cos(((Math.abs(position.decDegrees) + reach) * Math.PI) / 180));
  const near = [];
  for (let place = firstFrom(catalogue, position.decDegrees - reach); place < byDeclination.length; place++) {
    const row = byDeclination[place];
    if (decDegrees[row] > position.decDegrees + reach) break;
    const raGap = Math.abs(raDegrees[row] - position.raDegrees);
    if (raGap > raReach && Math.abs(360 - raGap) > raReach) continue;
    const arcsec = separationArcsec(position, { raDegrees: raDegrees[row], decDegrees: decDegrees[row] });
    if (arcsec <= radiusArcsec) near.push({ row, arcsec });
  }
  return near.sort((a, b) => a.arcsec - b.arcsec || a.row - b.row);
}

/**
 * The columns that a catalogue adds to a table with `ra`, `dec` and `obs_id`: the separation, then its own, empty
 * where nothing matches. A name that the table has already gets the prefix `match_`. A catalogue of detections lists
 * a source once an observation, so a row of the curve's own observation beats a nearer one.
 */
export function crossMatch(table: Table, catalogue: Catalogue): Column[] {
  const [ra, dec, observations] = [table.numbers("ra"), table.numbers("dec"), table.text("obs_id")];
  const listedColumn = catalogue.table.find("obs_id") ?? catalogue.table.find("obsid");
  const listed = listedColumn && catalogue.table.text(listedColumn.name);
  const rows = new Int32Array(table.rowCount).fill(-1);
  const separations = new Float64Array(table.rowCount).fill(Number.NaN);
  for (let index = 0; index < table.rowCount; index++) {
    if (Number.isNaN(ra[index] + dec[index])) continue;
    const near = rowsNear(catalogue, { raDegrees: ra[index], decDegrees: dec[index] });
    const best = near.find(({ row }) => observations[index] && listed?.[row] === observations[index]) ?? near[0];
    if (best) [rows[index], separations[index]] = [best.row, best.arcsec];
  }

  const taken = new Set([...table.names, "rank", SEPARATION_COLUMN].map((name) => name.toLowerCase()));
  const added = catalogue.table.columns.map(({ name: own, values, unit }): Column => {
    let name = own;
    while (taken.has(name.toLowerCase())) name = `match_${name}`;
    taken.add(name.toLowerCase());
    if (!isNumeric(values)) return { name, unit, values: Array.from(rows, (row) => values[row] ?? "") };
    const kind = values instanceof Float32Array ? Float32Array : Float64Array;
    return { name, unit, values: new kind(rows.length).map((_, index) => values[rows[index]] ?? Number.NaN) };
  });
  return [{ name: SEPARATION_COLUMN, unit: "arcsec", values: separations }, ...added];
}
