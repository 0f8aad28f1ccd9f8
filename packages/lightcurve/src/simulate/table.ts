import { Table } from "@flarescope/core";
import { FlarescopeError, type RunEachOptions, runEach } from "@flarescope/wasm";
import type { SkySettings } from "./priors.ts";
import { skyPriors } from "./settings.ts";
import { type SkyBatch, setsNamed, simulateTasks, TRUTH_COLUMNS } from "./tasks.ts";

export interface SkyTableOptions extends RunEachOptions {
  /** Default 1. */
  readonly seed?: number;
  /** Default: `SKY_PRIORS`. */
  readonly settings?: SkySettings;
  /** The feature sets to measure. Default: `shape`. */
  readonly sets?: readonly string[];
  /** Rebin each curve to this many seconds before it is measured. Default: its own bins. */
  readonly binSeconds?: number;
}

const BATCH = 1000;
const MOST_CURVES = 5_000_000;

/**
 * The features of the first `count` curves of `simulateSky`, after the columns `class`, `source`, `eruptions` and
 * the `true_*` parameters.
 */
export async function simulateSkyTable(count: number, options: SkyTableOptions = {}): Promise<Table> {
  const { seed = 1, settings = {}, sets = ["shape"], binSeconds, onProgress, ...running } = options;
  if (!(Number.isInteger(count) && count >= 1 && count <= MOST_CURVES)) {
    throw new FlarescopeError("invalid-option", `the number of curves must be from 1 to ${MOST_CURVES}, not ${count}.`);
  }
  const features = setsNamed(sets).flatMap((set) => set.features.map(({ name }) => name));
  const priors = { ...skyPriors(settings), source: settings.source };
  const batches = Array.from({ length: Math.ceil(count / BATCH) }, (_, batch): SkyBatch => {
    const first = batch * BATCH;
    return { seed, first, count: Math.min(BATCH, count - first), settings: priors, sets, binSeconds };
  });
  const { default: source } = await import("#worker");
  const measured = await runEach({ source, tasks: simulateTasks }, "measureSky", batches, {
    ...running,
    onProgress: (done) => onProgress?.(Math.min(count, done * BATCH), count),
  });
  const numbers = ["eruptions", ...Object.values(TRUTH_COLUMNS), ...features].map((name, column) => {
    const values = new Float32Array(count);
    batches.forEach(({ first, count: rows }, batch) => {
      values.set(measured[batch].values.subarray(column * rows, (column + 1) * rows), first);
    });
    return { name, values };
  });
  return new Table([
    { name: "class", values: measured.flatMap(({ classes }) => classes) },
    { name: "source", values: measured.flatMap(({ sources }) => sources) },
    ...numbers,
  ]);
}
