import { Table } from "@flarescope/core";
import { FlarescopeError, type RunEachOptions, runEach } from "@flarescope/wasm";
import { variabilityNames } from "./scaled.ts";
import { discoveryTasks, type PopulationBatch } from "./tasks.ts";

export interface PopulationOptions extends RunEachOptions {
  /** Default: 1. */
  seed?: number;
}

const BATCH_CURVES = 500;
const MOST_CURVES = 2_000_000;

/** Simulates and measures curves: `id` (the curve's index), `true_class`, then the `variability` set. */
export async function simulatePopulation(
  population: PopulationBatch["population"],
  count: number,
  { seed = 1, onProgress, ...running }: PopulationOptions = {},
): Promise<Table> {
  if (!(Number.isInteger(count) && count >= 1 && count <= MOST_CURVES)) {
    throw new FlarescopeError("invalid-option", `an archive holds 1 to ${MOST_CURVES} detections, not ${count}.`);
  }
  const batches: PopulationBatch[] = [];
  for (let first = 0; first < count; first += BATCH_CURVES) {
    batches.push({ population, seed, first, count: Math.min(BATCH_CURVES, count - first) });
  }
  const source = (await import("#worker")).default;
  const measured = await runEach({ source, tasks: discoveryTasks }, "measurePopulation", batches, {
    ...running,
    onProgress: (done) => onProgress?.(Math.min(count, done * BATCH_CURVES), count),
  });
  const features = variabilityNames().map((name, column, names) => ({
    name,
    values: new Float32Array(count).map(
      (_, row) => measured[Math.floor(row / BATCH_CURVES)].values[(row % BATCH_CURVES) * names.length + column],
    ),
  }));
  return new Table([
    { name: "id", values: Array.from({ length: count }, (_, index) => String(index)) },
    { name: "true_class", values: measured.flatMap(({ classes }) => classes) },
    ...features,
  ]);
}
