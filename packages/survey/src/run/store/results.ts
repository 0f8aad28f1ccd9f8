import { type Column, FlarescopeError, type Som, Table } from "@flarescope/core";
import { loadCurveMap } from "../../discovery/index.ts";
import type { Run, RunInfo, SkippedFile, StoredCurve } from "../run.ts";
import type { Storage } from "../storage.ts";
import { CHUNKS, RESULTS } from "./layout.ts";
import { pack, unpack } from "./pack.ts";

/** A finished run, exactly: the CSV files beside it are rounded, and the user's to edit. All rows are best first. */
export interface Results {
  readonly info: RunInfo;
  readonly candidates: readonly Column[];
  readonly features: readonly Column[];
  /** Where each curve is stored: `chunk`, `offset` and `length`. */
  readonly places: readonly Column[];
  readonly skipped: readonly SkippedFile[];
  readonly mapJson: string;
  readonly cells: Float64Array;
  readonly blobs: Run["map"]["blobs"];
}

/** Reads the curve of any row of `places`, as it is stored or unpacked. */
export function curveReader(storage: Storage, places: Table) {
  const [chunks, offsets, lengths] = [places.text("chunk"), places.numbers("offset"), places.numbers("length")];
  function damaged(row: number): never {
    const fix = "Delete it if it is there, and scan again.";
    throw new FlarescopeError("unreadable", `${CHUNKS}/${chunks[row]} is missing or damaged. ${fix}`);
  }
  async function packed(row: number): Promise<Uint8Array> {
    const bytes = await storage.read(`${CHUNKS}/${chunks[row]}`, { offset: offsets[row], length: lengths[row] });
    return bytes?.length === lengths[row] ? bytes : damaged(row);
  }
  return { packed, unpacked: async (row: number) => unpack<StoredCurve>(await packed(row)) ?? damaged(row) };
}

export function saveResults(storage: Storage, results: Results): Promise<void> {
  return storage.write(RESULTS, pack(results));
}

export function runOf(storage: Storage, results: Results, som: Som): Run {
  const candidates = new Table(results.candidates);
  const read = curveReader(storage, new Table(results.places));
  let rowOfId: Map<string, number> | undefined;
  function rowOf(id: string): number {
    rowOfId ??= new Map(candidates.text("id").map((each, row) => [each, row]));
    const row = rowOfId.get(id);
    if (row === undefined) throw new FlarescopeError("invalid-data", `the run has no curve with the id ${id}.`);
    return row;
  }
  return {
    info: results.info,
    candidates,
    features: new Table([...candidates.select(["id", "file"]).columns, ...results.features]),
    skipped: results.skipped,
    map: { som, cells: new Int32Array(results.cells), blobs: results.blobs },
    curve: async (id) => read.unpacked(rowOf(id)),
    packedCurve: async (id) => read.packed(rowOf(id)),
    storage,
  };
}

/** The run that a scan left in a storage. */
export async function openRun(storage: Storage): Promise<Run> {
  const bytes = await storage.read(RESULTS);
  const results = unpack<Results>(bytes);
  if (results) return runOf(storage, results, loadCurveMap(JSON.parse(results.mapJson)));
  const fault = bytes ? "is damaged or from another version" : "is not finished";
  const fix = "Repeat the scan, or merge its shards.";
  throw new FlarescopeError("unreadable", `the run in ${storage.location ?? "memory"} ${fault}. ${fix}`);
}
