import { exp, log } from "@flarescope/wasm";
import { networkHeap } from "@flarescope/wasm/network";
import type { Records } from "./layers.ts";
import type { Confusion } from "./metrics/confusion.ts";

const TEMPERATURE_LIMIT = 4;
const SEARCH_STEPS = 20;
const GOLDEN_SHARE = (Math.sqrt(5) - 1) / 2;

/** The weighted mean cross entropy of labelled records, and their confusion matrix. */
export function scoreLogits(
  logits: Float32Array,
  { values, count }: Records,
  classWeights: Float32Array,
  temperature = 1,
): { loss: number; confusion: Confusion } {
  const heap = networkHeap();
  const classes = classWeights.length;
  return heap.scope(() => {
    const cells = heap.zeroed(8 * classes * classes);
    const [rows, records, weights] = [logits, values, classWeights].map((array) => heap.put(array));
    const width = values.length / count;
    const loss = heap.kernels.scoreRows(rows, count, classes, temperature, records, width, weights, cells);
    const confusion = Array.from({ length: classes }, (_, row) => [...heap.f64(cells + 8 * row * classes, classes)]);
    return { loss: loss / count, confusion };
  });
}

/** ln(p / (1 - p)) for every class of every row. */
export function toLogOdds(logits: Float32Array, classes: number, temperature: number): Float64Array {
  const heap = networkHeap();
  return heap.scope(() => {
    const odds = heap.reserve(8 * logits.length);
    heap.kernels.logOdds(heap.put(logits), logits.length / classes, classes, temperature, odds);
    return heap.f64(odds, logits.length).slice();
  });
}

export function toProbability(logOdds: number): number {
  return 1 / (1 + exp(-logOdds));
}

/**
 * The divisor of the logits that gives held-out rows the least loss (Guo et al. 2017), from 1/4 to 4. Where every row
 * is right the loss falls for ever as the network grows surer, which is no evidence, so the answer is 1.
 */
export function fitTemperature(logits: Float32Array, heldOut: Records, classWeights: Float32Array): number {
  const { confusion } = scoreLogits(logits, heldOut, classWeights);
  if (confusion.every((row, actual) => row.every((count, predicted) => count === 0 || actual === predicted))) return 1;
  const probe = (at: number) => ({ at, loss: scoreLogits(logits, heldOut, classWeights, exp(at)).loss });
  let [near, far] = [-log(TEMPERATURE_LIMIT), log(TEMPERATURE_LIMIT)];
  let best = probe(near + GOLDEN_SHARE * (far - near));
  for (let step = 0; step < SEARCH_STEPS; step++) {
    const other = probe(near + far - best.at);
    if (other.loss < best.loss) [far, best] = [best.at, other];
    else [near, far] = [far, other.at];
  }
  return exp(best.at);
}
