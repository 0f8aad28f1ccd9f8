import { type Column, FlarescopeError, isNumeric, Table } from "@flarescope/core";
import { yieldToEvents } from "@flarescope/wasm";
import { numberCopies } from "../ids.ts";
import type { SkippedFile } from "../run.ts";
import type { Storage } from "../storage.ts";
import { type ChunkIndex, readChunkIndex } from "./chunk.ts";
import { CHUNKS } from "./layout.ts";
import type { Manifest } from "./manifest.ts";

const CHUNKS_BETWEEN_PAUSES = 64;

/** All the rows of a run, in the order of their ids, which no thread count, shard or interruption changes. */
export interface Gathered {
  /** `id`, `file` and the summaries. */
  readonly summaries: Table;
  readonly features: Table;
  /** Where each curve is stored: `chunk` (a name), `offset` and `length`. */
  readonly places: Table;
  readonly skipped: SkippedFile[];
  readonly fileCount: number;
}

type Part = Record<"summaries" | "features" | "places", readonly Column[]>;

/** By code unit: the same in every locale. */
function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The rows of these files' curves. */
function partOf(name: string, index: ChunkIndex & { curvesStart: number }, files: Float64Array): Part {
  const { fileOfCurve, curveEnds, featureNames, features, curvesStart } = index;
  const rowsOfFile = index.files.names.map((): number[] => []);
  for (const [row, file] of fileOfCurve.entries()) rowsOfFile[file].push(row);
  const rows = Array.from(files).flatMap((file) => rowsOfFile[file]);
  const startOf = (row: number) => curveEnds[row - 1] ?? 0;
  const [id, ...summaries] = new Table(index.columns).take(rows).columns;
  return {
    summaries: [id, { name: "file", values: rows.map((row) => index.files.names[fileOfCurve[row]]) }, ...summaries],
    features: featureNames.map((feature, column) => {
      const values = new Float32Array(rows.length);
      for (let at = 0; at < rows.length; at++) values[at] = features[rows[at] * featureNames.length + column];
      return { name: feature, values };
    }),
    places: [
      { name: "chunk", values: rows.map(() => name) },
      { name: "offset", values: new Float64Array(rows.map((row) => curvesStart + startOf(row))) },
      { name: "length", values: new Float64Array(rows.map((row) => curveEnds[row] - startOf(row))) },
    ],
  };
}

/** Joins the same column of every part, and puts the row that was nth at `destinations[n]`. */
function joinColumn(pieces: readonly Column[], destinations: Int32Array): Column {
  const [{ name, values: first }] = pieces;
  const kind = first instanceof Float32Array ? Float32Array : Float64Array;
  const values = isNumeric(first) ? new kind(destinations.length) : new Array<string>(destinations.length).fill("");
  let row = 0;
  for (const piece of pieces) {
    for (let at = 0; at < piece.values.length; at++) values[destinations[row++]] = piece.values[at];
  }
  return { name, values };
}

export async function gather(storage: Storage, manifests: readonly Manifest[]): Promise<Gathered> {
  const parts: Part[] = [];
  const skipped: SkippedFile[] = [];
  let fileCount = 0;
  for (const { shard, chunks } of manifests) {
    for (const { name, files } of chunks) {
      const index = await readChunkIndex(storage, name);
      if (!index) {
        const again = shard ? `shard ${shard.index}/${shard.count}` : "the scan";
        throw new FlarescopeError("unreadable", `${CHUNKS}/${name} is missing or damaged. Run ${again} again.`);
      }
      const { names, reasons } = index.files;
      for (const file of files) if (reasons[file]) skipped.push({ file: names[file], reason: reasons[file] });
      fileCount += files.length;
      if (index.fileOfCurve.length === 0) continue;
      if (parts.push(partOf(name, index, files)) % CHUNKS_BETWEEN_PAUSES === 0) await yieldToEvents();
    }
  }
  skipped.sort((a, b) => compareText(a.file, b.file) || compareText(a.reason, b.reason));

  const [ids, names] = [0, 1].map((column) => parts.flatMap((part) => part.summaries[column].values as string[]));
  const order = ids.map((_, row) => row).sort((a, b) => compareText(ids[a], ids[b]) || compareText(names[a], names[b]));
  const destinations = new Int32Array(order.length);
  for (const [place, row] of order.entries()) destinations[row] = place;
  const join = (key: keyof Part) =>
    (parts[0]?.[key] ?? []).map((_, column) =>
      joinColumn(
        parts.map((part) => part[key][column]),
        destinations,
      ),
    );
  const unique = numberCopies();
  return {
    summaries: new Table([{ name: "id", values: order.map((row) => unique(ids[row])) }, ...join("summaries").slice(1)]),
    features: new Table(join("features")),
    places: new Table(join("places")),
    skipped,
    fileCount,
  };
}
