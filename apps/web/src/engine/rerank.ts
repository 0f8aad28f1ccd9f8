import { type Column, isNumeric, Network, Random, Table } from "@flarescope/core";
import { allRows, sortRows } from "../state/sort-rows.ts";

/** Rows that a person has labelled: as the kind they want more of, or as another. */
export interface Examples {
  readonly wanted: readonly number[];
  readonly others: readonly number[];
}

const QUANTILES = 64;
const QUANTILE_SAMPLE = 4096;
/** Unlabelled rows stand in as unwanted ones, so that a single label has something to differ from. */
const BACKGROUND_ROWS = 256;
/** Stopping this early keeps a handful of labels from being learnt by heart. */
const LEARNING = { hidden: [32], ensemble: 4, epochs: 6, learningRate: 0.003 };

/** Each value's place in its column, from -1 to 1, and 0 if missing. Features span many decades and have long tails. */
function toQuantiles(values: Float32Array | Float64Array): Float32Array {
  const stride = Math.ceil(values.length / QUANTILE_SAMPLE);
  const sample = values.filter((value, row) => row % stride === 0 && !Number.isNaN(value)).sort();
  const edges = Float64Array.from(
    { length: QUANTILES },
    (_, edge) => sample[Math.floor((edge * sample.length) / QUANTILES)],
  );
  return new Float32Array(values.length).map((_, row) => {
    if (Number.isNaN(values[row])) return 0;
    let edge = 0;
    for (let step = QUANTILES / 2; step >= 1; step /= 2) if (values[row] > edges[edge + step]) edge += step;
    return (2 * edge) / (QUANTILES - 1) - 1;
  });
}

function repeated(rows: readonly number[], atLeast: number): number[] {
  return Array.from({ length: Math.ceil(atLeast / (rows.length || 1)) }, () => rows).flat();
}

/** Orders rows by how much they resemble the wanted examples, with small networks trained on their features. */
export class Reranker {
  readonly #inputs: Table;

  constructor(features: readonly Column[]) {
    this.#inputs = new Table(
      features.flatMap(({ name, values }) => (isNumeric(values) ? [{ name, values: toQuantiles(values) }] : [])),
    );
  }

  /** Every row, most like `wanted` first. */
  async rank({ wanted, others }: Examples): Promise<Int32Array> {
    const { rowCount } = this.#inputs;
    if (wanted.length === 0) return allRows(rowCount);
    const random = new Random(1);
    const background = Array.from({ length: BACKGROUND_ROWS }, () => random.below(rowCount));
    const yes = repeated(wanted, BACKGROUND_ROWS);
    const rows = [...yes, ...repeated(others, BACKGROUND_ROWS / 4), ...background];
    const network = await Network.train(
      this.#inputs.take(rows),
      rows.map((_, index) => (index < yes.length ? "wanted" : "other")),
      { ...LEARNING, scale: "none", validation: 0, classWeights: "balanced", threads: 1 },
    );
    return sortRows(network.predict(this.#inputs).score, true);
  }
}
