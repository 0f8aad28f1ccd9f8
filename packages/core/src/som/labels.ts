import { FlarescopeError } from "@flarescope/wasm";
import { isNumeric, type Table } from "../data/table.ts";

/** Text with more distinct values than this names rows, not kinds of row. */
const MOST_KINDS = 100;

/** The commonest label among each unit's rows, or "" where it has none. A tie goes to the first in text order. */
export function labelMap(unitCount: number, cells: ArrayLike<number>, labels: ArrayLike<string>): string[] {
  if (cells.length !== labels.length) {
    throw new FlarescopeError("invalid-data", `there are ${labels.length} labels for ${cells.length} rows.`);
  }
  const tallies = Array.from({ length: unitCount }, () => new Map<string, number>());
  for (let row = 0; row < cells.length; row++) {
    const tally = tallies[cells[row]];
    if (labels[row] !== "") tally?.set(labels[row], (tally.get(labels[row]) ?? 0) + 1);
  }
  return tallies.map((tally) => {
    let commonest = "";
    let most = 0;
    for (const [label, count] of tally) {
      if (count > most || (count === most && label < commonest)) [commonest, most] = [label, count];
    }
    return commonest;
  });
}

function holdsKinds(values: readonly string[]): boolean {
  const kinds = new Set<string>();
  return values.every((value) => kinds.add(value).size <= MOST_KINDS) && kinds.size < values.length;
}

/** A label map for each of the named columns, or else for each text column that sorts the rows into a few kinds. */
export function labelMaps(
  unitCount: number,
  cells: Int32Array,
  table: Table,
  names: readonly string[] = table.columns
    .filter(({ values }) => !isNumeric(values) && holdsKinds(values))
    .map(({ name }) => name),
): Record<string, string[]> {
  return Object.fromEntries(
    names.map((name) => [table.column(name).name, labelMap(unitCount, cells, table.text(name))]),
  );
}
