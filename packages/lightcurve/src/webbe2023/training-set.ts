import { Table } from "@flarescope/core";
import { FlarescopeError, runEach } from "@flarescope/wasm";
import { qpe14 } from "../features/qpe14.ts";
import { classOf, resolveSettings, type Webbe2023Settings } from "./simulate.ts";
import { webbe2023Tasks } from "./tasks.ts";

export interface Webbe2023TableOptions extends Webbe2023Settings {
  /** Default: 1. */
  readonly seed?: number;
  /** Default: the processors available. */
  readonly threads?: number;
  readonly signal?: AbortSignal;
  /** Counts curves. */
  readonly onProgress?: (done: number, total: number) => void;
}

const BINS_A_BATCH = 1_000_000;
const MOST_CURVES = 10_000_000;

/** The `qpe14` features and the `class` of the first `count` curves of `simulateWebbe2023`, which are not kept. */
export async function simulateWebbe2023Features(count: number, options: Webbe2023TableOptions = {}): Promise<Table> {
  const { seed = 1, threads, signal, onProgress, ...settings } = options;
  if (!Number.isInteger(count) || count < 1 || count > MOST_CURVES) {
    throw new FlarescopeError("invalid-option", `the number of curves must be from 1 to ${MOST_CURVES}, not ${count}.`);
  }
  const size = Math.ceil(BINS_A_BATCH / resolveSettings(settings).bins);
  const batches = Array.from({ length: Math.ceil(count / size) }, (_, batch) => ({
    seed,
    first: batch * size,
    count: Math.min(size, count - batch * size),
    settings,
  }));
  const source = (await import("#worker")).default;
  const measured = await runEach({ source, tasks: webbe2023Tasks }, "measureWebbe2023", batches, {
    threads,
    signal,
    onProgress: (done) => onProgress?.(Math.min(count, done * size), count),
  });
  const features = qpe14.features.map(({ name }, column) => {
    const values = new Float64Array(count);
    for (const [batch, columns] of measured.entries()) values.set(columns[column], batch * size);
    return { name, values };
  });
  const classes = Array.from({ length: count }, (_, index) => classOf(index));
  return new Table([...features, { name: "class", values: classes }]);
}
