import { settingsIn } from "@flarescope/lightcurve";
import { FlarescopeError } from "@flarescope/wasm";

/** How a model learns from its simulations. */
export interface Training {
  readonly seed: number;
  readonly curves: number;
  readonly features: "shape" | "qpe14";
  /** Rebin every curve, simulated or real, to this many seconds. Absent: their own bins. */
  readonly binSeconds?: number;
  /** The class of a QPE source that is caught in one eruption. */
  readonly loneEruption: "flare" | "qpe";
  readonly hidden: readonly number[];
  readonly ensemble: number;
  readonly epochs: number;
}

export const SKY_TRAINING: Training = {
  seed: 1,
  curves: 400_000,
  features: "shape",
  loneEruption: "flare",
  hidden: [96, 48],
  ensemble: 3,
  epochs: 24,
};

type Rule = readonly [expected: string, holds: (value: unknown) => boolean];

const whole = (least: number, most: number): Rule => [
  `a whole number from ${least} to ${most}`,
  (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
];
const oneOf = (...choices: unknown[]): Rule => [choices.join(" or "), (value) => choices.includes(value)];

/** The defaults with these settings in their place, checked before any time is spent on simulating. */
export function trainingWith(settings?: Partial<Training>): Training {
  const rules: Record<string, Rule> = {
    seed: whole(0, Number.MAX_SAFE_INTEGER),
    curves: whole(2000, 5_000_000),
    features: oneOf("shape", "qpe14"),
    binSeconds: ["a number above 0", (value) => Number.isFinite(value) && Number(value) > 0],
    loneEruption: oneOf("flare", "qpe"),
    hidden: [
      "a list of layer sizes, such as [96, 48]",
      (value) => Array.isArray(value) && value.every(whole(1, 4096)[1]),
    ],
    ensemble: whole(1, 100),
    epochs: whole(1, 10_000),
  };
  const entries = settingsIn(settings, Object.keys(rules), "training");
  for (const [name, value] of entries) {
    const [expected, holds] = rules[name];
    if (holds(value)) continue;
    throw new FlarescopeError("invalid-option", `training.${name} must be ${expected}, not ${JSON.stringify(value)}.`);
  }
  return { ...SKY_TRAINING, ...Object.fromEntries(entries) };
}
