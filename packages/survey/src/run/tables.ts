import { Table } from "@flarescope/core";
import { writeCsv } from "@flarescope/io";
import type { Eruption } from "@flarescope/lightcurve";
import type { Run, SkippedFile, StoredCurve } from "./run.ts";
import type { Storage } from "./storage.ts";

const ROWS_A_PIECE = 4096;
const SECONDS_PER_DAY = 86_400;
const ESTIMATES = {
  peak_s: "peakSeconds",
  fwhm_s: "widthSeconds",
  height: "height",
  amplitude: "amplitude",
  asymmetry: "asymmetry",
} as const;

/** Calls `piece` for each few thousand rows, and at least once, so that a file is never all in memory. */
async function* csvPieces(rowCount: number, piece: (from: number, to: number) => Table | Promise<Table>) {
  for (let from = 0; from === 0 || from < rowCount; from += ROWS_A_PIECE) {
    yield writeCsv(await piece(from, Math.min(rowCount, from + ROWS_A_PIECE)), { header: from === 0 });
  }
}

function slice({ columns }: Table, from: number, to: number): Table {
  return new Table(columns.map((column) => ({ ...column, values: column.values.slice(from, to) })));
}

interface EruptionRow extends Eruption {
  readonly id: string;
  readonly number: number;
  readonly epochMjd: number;
}

function eruptionTable(rows: readonly EruptionRow[]): Table {
  const estimates = Object.entries(ESTIMATES).flatMap(([name, key]) => {
    const kind = key === "peakSeconds" ? Float64Array : Float32Array;
    return [
      { name, values: new kind(rows.map((row) => row[key].value)) },
      { name: `${name}_error`, values: Float32Array.from(rows, (row) => row[key].error) },
    ];
  });
  return new Table([
    { name: "id", values: rows.map(({ id }) => id) },
    { name: "eruption", values: Float64Array.from(rows, ({ number }) => number) },
    {
      name: "peak_mjd",
      values: Float64Array.from(rows, (row) => row.epochMjd + row.peakSeconds.value / SECONDS_PER_DAY),
    },
    ...estimates,
    { name: "shape", values: rows.map(({ shape }) => shape) },
    { name: "sigma", values: Float32Array.from(rows, ({ sigma }) => sigma) },
    { name: "whole", values: Float64Array.from(rows, ({ whole }) => Number(whole)) },
  ]);
}

export function writeSkipped(storage: Storage, skipped: readonly SkippedFile[]): Promise<void> {
  const columns = (["file", "reason"] as const).map((name) => ({ name, values: skipped.map((row) => row[name]) }));
  return storage.write("skipped.csv", writeCsv(new Table(columns)));
}

/** Writes a run's CSV files. `readCurve` takes a row of its candidates. */
export async function writeTables(
  { storage, candidates, features, skipped }: Run,
  readCurve: (row: number) => Promise<StoredCurve>,
  onProgress: (done: number, total: number) => void,
): Promise<void> {
  const [ids, eruptionCounts] = [candidates.text("id"), candidates.numbers("eruptions")];
  async function eruptionsIn(from: number, to: number): Promise<Table> {
    const rows: EruptionRow[] = [];
    for (let row = from; row < to; row++) {
      if (!eruptionCounts[row]) continue;
      const { curve, eruptions } = await readCurve(row);
      const shared = { id: ids[row], epochMjd: curve.epochMjd ?? Number.NaN };
      for (const [place, one] of eruptions?.eruptions.entries() ?? [])
        rows.push({ ...one, ...shared, number: place + 1 });
    }
    return eruptionTable(rows);
  }

  const files = Object.entries({
    "features.csv": (from: number, to: number) => slice(features, from, to),
    "eruptions.csv": eruptionsIn,
    "candidates.csv": (from: number, to: number) => slice(candidates, from, to),
  });
  const { rowCount } = candidates;
  await writeSkipped(storage, skipped);
  for (const [place, [name, piece]] of files.entries()) {
    const pieces = csvPieces(rowCount, (from, to) => {
      onProgress(place * rowCount + from, files.length * rowCount);
      return piece(from, to);
    });
    await storage.write(name, pieces);
  }
}
