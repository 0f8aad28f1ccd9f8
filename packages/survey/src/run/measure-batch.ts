import { type Column, FlarescopeError } from "@flarescope/core";
import { type CurveReading, readCurves } from "@flarescope/io";
import type { LightCurve } from "@flarescope/lightcurve";
import { type Assessment, assessCurve, assessedFeatures, type Judge } from "../assess/assess-curve.ts";
import { SUMMARY_COLUMNS, type Summary } from "../assess/summary.ts";
import { curveIds } from "./ids.ts";
import { judgeOf, type Method } from "./method.ts";
import type { StoredCurve } from "./run.ts";
import { buildChunk, type Chunk } from "./store/chunk.ts";
import { pack, unpack } from "./store/pack.ts";

export interface BatchFile {
  readonly name: string;
  readonly stamp: string;
  readonly bytes: Uint8Array;
  /** The bytes are a packed `LightCurve`. */
  readonly isCurve?: boolean;
  /** Why the file is skipped unread. */
  readonly failure?: string;
}

interface Row extends Pick<Assessment, "summary" | "features" | "probabilities"> {
  readonly id: string;
  readonly file: number;
  readonly warnings: string;
  readonly packedCurve: Uint8Array;
}

/** The other numbers of a summary are measurements, far less certain than the seven digits of a single. */
const EXACT_COLUMNS = ["counts", "ra", "dec"];

/** Without the file's name, which skipped.csv has in a column of its own. */
export function reasonOf(error: unknown, name: string): string {
  return (error instanceof Error ? error.message : String(error)).replace(`${name}: `, "");
}

/** Whether the same bytes would fail again: running out of memory, for one, need not. */
function isLasting(error: unknown): boolean {
  return error instanceof FlarescopeError && error.code !== "too-large";
}

async function readingsOf(file: BatchFile, method: Method): Promise<Omit<CurveReading, "reading">[]> {
  if (file.isCurve) return [{ key: "", curve: unpack(file.bytes) as LightCurve, warnings: [] }];
  return readCurves(file.bytes, { ...method.reading, name: file.name });
}

/** Adds a row for each curve of the file that can be measured, and gives what went wrong with any other. */
async function measureFile(file: BatchFile, place: number, method: Method, judge: Judge, rows: Row[]) {
  const faults: { key: string; error: unknown }[] = [];
  const readings = await readingsOf(file, method).catch((error: unknown) => {
    faults.push({ key: "", error });
    return [];
  });
  const keys = readings.map(({ key }) => key);
  const ids = curveIds(file.name, file.bytes, keys);
  for (const [index, { key, curve, warnings }] of readings.entries()) {
    try {
      const { summary, features, probabilities, eruptions } = assessCurve(curve, judge);
      const stored: StoredCurve = {
        curve,
        warnings,
        probabilities,
        eruptions: summary.eruptions ? eruptions : undefined,
      };
      const packedCurve = pack(stored);
      rows.push({
        id: ids[index],
        file: place,
        summary,
        features,
        probabilities,
        warnings: warnings.join(" "),
        packedCurve,
      });
    } catch (error) {
      faults.push({ key, error });
    }
  }
  return faults;
}

function columnsOf(rows: readonly Row[], { preset }: Method): Column[] {
  const summaries = (Object.keys(SUMMARY_COLUMNS) as (keyof Summary)[]).map((name): Column => {
    const cells = rows.map(({ summary }) => summary[name]);
    if (SUMMARY_COLUMNS[name] === "text") return { name, values: cells as string[] };
    const kind = EXACT_COLUMNS.includes(name) ? Float64Array : Float32Array;
    return { name, values: new kind(cells as number[]) };
  });
  const ofPreset = Object.keys((preset && rows[0]?.probabilities) ?? {}).map((name) => ({
    name: `p_${name}`,
    values: Float32Array.from(rows, ({ probabilities }) => probabilities[name]),
  }));
  const text = (name: "id" | "warnings") => ({ name, values: rows.map((row) => row[name]) });
  return [text("id"), ...summaries, ...ofPreset, text("warnings")];
}

/** From the bytes of some files to the chunk that stores them. No file's fault stops the others. */
export async function measureBatch({ method, files }: { method: Method; files: readonly BatchFile[] }): Promise<Chunk> {
  const judge = await judgeOf(method);
  const rows: Row[] = [];
  const listed = { names: files.map(({ name }) => name), stamps: [] as string[], reasons: [] as string[] };
  for (const [place, file] of files.entries()) {
    const faults = file.failure ? [] : await measureFile(file, place, method, judge, rows);
    const reasons = faults.map(({ key, error }) => (key && `${key}: `) + reasonOf(error, file.name));
    listed.stamps.push(faults.every(({ error }) => isLasting(error)) ? file.stamp : "");
    listed.reasons.push(file.failure ?? reasons.join(" "));
  }

  const featureNames = assessedFeatures().map(({ name }) => name);
  const features = new Float32Array(rows.length * featureNames.length);
  for (const [place, row] of rows.entries()) features.set(row.features, place * featureNames.length);
  const fileOfCurve = Float64Array.from(rows, ({ file }) => file);
  return buildChunk(
    { files: listed, fileOfCurve, columns: columnsOf(rows, method), featureNames, features },
    rows.map(({ packedCurve }) => packedCurve),
  );
}
