import { qpe14 } from "../features/qpe14.ts";
import { variability } from "../features/variability.ts";
import { rebin } from "../rebin.ts";
import { shape } from "../shape/shape.ts";
import type { SkySettings } from "./priors.ts";
import { simulateSky } from "./sky.ts";

export const SIMULATED_SETS = { shape, qpe14, variability };

/** The drawn values that a table gives beside the features, with their columns. */
export const TRUTH_COLUMNS = {
  durationSeconds: "true_duration_s",
  binSeconds: "true_bin_s",
  rate: "true_rate",
  amplitude: "true_amplitude",
  fwhmSeconds: "true_fwhm_s",
  recurrenceSeconds: "true_recurrence_s",
} as const;

export interface SkyBatch {
  readonly seed: number;
  readonly first: number;
  readonly count: number;
  readonly settings: SkySettings;
  readonly sets: readonly (keyof typeof SIMULATED_SETS)[];
  readonly binSeconds?: number;
}

/** Simulates and measures a run of curves. `values` holds one column after another: eruptions, truth, features. */
function measureSky({ seed, first, count, settings, sets, binSeconds }: SkyBatch) {
  const truths = Object.keys(TRUTH_COLUMNS);
  const columns = sets.reduce((total, name) => total + SIMULATED_SETS[name].features.length, 1 + truths.length);
  const values = new Float32Array(columns * count);
  const classes: string[] = [];
  const sources: string[] = [];
  for (let row = 0; row < count; row++) {
    const simulated = simulateSky(seed, first + row, settings);
    const curve = binSeconds ? rebin(simulated.curve, binSeconds) : simulated.curve;
    classes.push(simulated.class);
    sources.push(simulated.source);
    let column = 0;
    values[row + count * column++] = simulated.eruptions;
    for (const name of truths) values[row + count * column++] = simulated.parameters[name] ?? Number.NaN;
    for (const name of sets)
      for (const value of SIMULATED_SETS[name].measure(curve)) values[row + count * column++] = value;
  }
  return { classes, sources, values };
}

export const simulateTasks = { measureSky };
