import { FlarescopeError } from "@flarescope/wasm";
import { type Data, toTable } from "../data/matrix.ts";
import { numberLabels, requireClass, UNLABELLED } from "./labels.ts";
import type { Labels } from "./lesson.ts";
import { accuracy, type ClassScores, type Confusion, classScores, confusionMatrix } from "./metrics/confusion.ts";
import { averagePrecision, type Cut, rocArea, thresholdSweep } from "./metrics/thresholds.ts";
import type { Network } from "./network.ts";

/** A network against labelled rows. */
export interface Evaluation {
  /** The labelled rows. Others are left out. */
  readonly rows: number;
  readonly accuracy: number;
  /** In the order of the network's classes, for the most probable class. */
  readonly confusion: Confusion;
  readonly classes: Readonly<Record<string, ClassScores>>;
  /** The rest is about the positive class against all others. The thresholds are log-odds. */
  readonly cuts: readonly Cut[];
  readonly rocArea: number;
  readonly averagePrecision: number;
  /** The mean squared error of its probability. */
  readonly brier: number;
  /** For each labelled row: its place in the data, whether it is positive, and what the network gave it. */
  readonly outcomes: { row: Int32Array; positive: Uint8Array; score: Float64Array; probability: Float64Array };
}

export function evaluate(network: Network, data: Data, labels: Labels): Evaluation {
  const { predicted, score, probabilities } = network.predict(data);
  const actual = numberLabels(
    typeof labels === "string" ? toTable(data).column(labels).values : labels,
    network.classes,
  );
  if (actual.length !== predicted.length) {
    throw new FlarescopeError("invalid-data", `there are ${predicted.length} rows but ${actual.length} labels.`);
  }
  const row = actual.map((_, index) => index).filter((index) => actual[index] !== UNLABELLED);
  if (row.length === 0) throw new FlarescopeError("invalid-data", "no row has a label.");

  const wanted = requireClass(network.classes, network.positive);
  const labelled = (values: Float64Array) => values.filter((_, index) => actual[index] !== UNLABELLED);
  const positive = new Uint8Array(row.map((index) => Number(actual[index] === wanted)));
  const outcomes = { row, positive, score: labelled(score), probability: labelled(probabilities[wanted]) };
  const confusion = confusionMatrix(actual, predicted, network.classes.length);
  const cuts = thresholdSweep(outcomes.score, positive);
  const squares = outcomes.probability.reduce(
    (sum, p, index) => sum + (p - positive[index]) * (p - positive[index]),
    0,
  );
  return {
    rows: row.length,
    accuracy: accuracy(confusion),
    confusion,
    classes: Object.fromEntries(network.classes.map((name, index) => [name, classScores(confusion, index)])),
    cuts,
    rocArea: rocArea(cuts),
    averagePrecision: averagePrecision(cuts),
    brier: squares / row.length,
    outcomes,
  };
}
