import { Scaler, type Table } from "@flarescope/core";
import * as z from "zod/mini";

export const familiarSchema = z.object({
  means: z.array(z.number()),
  deviations: z.array(z.number().check(z.positive())),
  /** Training rows, in whole tenths of a standard deviation from the mean. */
  landmarks: z.array(z.array(z.number())).check(z.minLength(1)),
  cut: z.number().check(z.positive()),
});

/** A sketch of a training set, small enough for a model file. */
export type Familiar = z.infer<typeof familiarSchema>;

const LANDMARKS = 48;
const STEPS = 10;
const SAMPLED_ROWS = 100_000;
/** The cut lies this far beyond all but `FARTHEST_SHARE` of the training rows. */
const MARGIN = 1.2;
const FARTHEST_SHARE = 1e-4;

/** A missing value stands at the mean, as it does for the network. */
function toSteps({ means, deviations }: Pick<Familiar, "means" | "deviations">, row: ArrayLike<number>): number[] {
  return means.map((mean, column) => (STEPS * (row[column] - mean)) / deviations[column] || 0);
}

/** The distance from a row to the nearest landmark, over the cut: above 1, the row is unlike the training set. */
export function novelty(familiar: Familiar, row: ArrayLike<number>): number {
  const steps = toSteps(familiar, row);
  let nearest = Number.POSITIVE_INFINITY;
  for (const landmark of familiar.landmarks) {
    let squares = 0;
    for (let column = 0; column < steps.length && squares < nearest; column++) {
      squares += (steps[column] - landmark[column]) * (steps[column] - landmark[column]);
    }
    nearest = Math.min(nearest, squares);
  }
  return Math.sqrt(nearest) / STEPS / familiar.cut;
}

/** Sketches a table of features whose rows are in random order. */
export function sketch(features: Table): Familiar {
  const { offsets, spreads } = Scaler.fit(features, "standard");
  const columns = features.names.map((name) => features.numbers(name));
  const rowAt = (row: number) => columns.map((values) => values[row]);
  const round = (value: number) => Number(value.toPrecision(4));
  const scaling = { means: offsets.map(round), deviations: spreads.map(round) };
  const landmarks = Array.from({ length: Math.min(LANDMARKS, features.rowCount) }, (_, row) =>
    toSteps(scaling, rowAt(row)).map((steps) => Math.round(steps) || 0),
  );
  const uncut = { ...scaling, landmarks, cut: 1 };
  const rows = Math.min(SAMPLED_ROWS, features.rowCount);
  const distances = Float64Array.from({ length: rows }, (_, row) => novelty(uncut, rowAt(row))).sort();
  return { ...uncut, cut: round(MARGIN * distances[Math.floor((1 - FARTHEST_SHARE) * (rows - 1))]) };
}
