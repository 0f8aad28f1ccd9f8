import {
  applyIsotonic,
  bestCut,
  classScores,
  confusionMatrix,
  type Evaluation,
  evaluate,
  fitIsotonic,
  rocArea,
  Table,
  thresholdSweep,
} from "@flarescope/core";
import { distancesFromClass, splitClasses } from "./features.ts";
import type { Webbe2023Width } from "./reproduce.ts";

/** One width's network on real observations. */
export interface Webbe2023Observed {
  readonly evaluation: Evaluation;
  /** One row for each of: our network, it after isotonic calibration, any `published_p`, and the paper's figures. */
  readonly scores: Table;
  /** One row for each labelled observation: its probability, and its distance from each simulated class. */
  readonly curves: Table;
}

/** The scores of a set of probabilities. They are ranked by `ranks`, which unlike them never round to 1. */
function scoreRow(positive: Uint8Array, probabilities: Float64Array, ranks = probabilities) {
  const picked = probabilities.map((probability) => Number(probability > 0.5));
  const { accuracy, purity, completeness, f1, falsePositives } = classScores(confusionMatrix(positive, picked, 2), 1);
  const cuts = thresholdSweep(ranks, positive);
  const best = bestCut(cuts);
  return {
    qpes: cuts[0].truePositives + cuts[0].falseNegatives,
    others: cuts[0].falsePositives + cuts[0].trueNegatives,
    false_positives: falsePositives,
    accuracy,
    purity,
    completeness,
    f1,
    tuned_f1: best.f1,
    roc_area: rocArea(cuts),
  };
}

/** `observed` holds the `qpe14` features and a `label` of 1 or 0, and perhaps `obsid` and the paper's `published_p`. */
export function judgeObserved(width: Webbe2023Width, observed: Table): Webbe2023Observed {
  const { binSeconds, network, published, simulated, test } = width;
  const evaluation = evaluate(network, observed, "label");
  const { row, positive, score, probability } = evaluation.outcomes;
  const labelled = observed.take(row);
  const isotonic = fitIsotonic(test.outcomes.score, test.outcomes.positive);
  const theirs = labelled.find("published_p") && Float64Array.from(labelled.numbers("published_p"));
  const scores = [
    { network: "ours", ...scoreRow(positive, probability, score) },
    {
      network: "ours, isotonic",
      ...scoreRow(
        positive,
        score.map((odds) => applyIsotonic(isotonic, odds)),
      ),
    },
    ...(theirs?.every(Number.isFinite) ? [{ network: "published, these rows", ...scoreRow(positive, theirs) }] : []),
    {
      network: "published, whole table",
      qpes: 12,
      others: published.otherObservations,
      f1: published.observedF1,
      tuned_f1: published.tunedF1,
      roc_area: published.observedRocArea,
    },
  ];

  const { qpe, other } = splitClasses(simulated);
  const [fromQpe, fromOther] = [qpe, other].map((members) => distancesFromClass(labelled, members));
  const names = labelled.find("obsid") ? labelled.text("obsid") : Array.from(row, (index) => `row ${index + 1}`);
  const curves = names.map((obsid, index) => ({
    bin_s: binSeconds,
    obsid,
    label: positive[index],
    score: score[index],
    p_qpe: probability[index],
    sigma_from_qpe: fromQpe[index].meanSigma,
    furthest_from_qpe: fromQpe[index].furthest,
    sigma_from_other: fromOther[index].meanSigma,
    furthest_from_other: fromOther[index].furthest,
  }));
  return {
    evaluation,
    scores: Table.fromRows(scores.map((cells) => ({ bin_s: binSeconds, ...cells }))),
    curves: Table.fromRows(curves),
  };
}
