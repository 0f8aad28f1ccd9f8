import type { FeatureSet } from "../features/feature.ts";
import type { LightCurve } from "../light-curve.ts";
import { type Noise, noiseModel } from "../noise.ts";
import { curveFeatures } from "./curve-features.ts";
import { gatherEvidence } from "./evidence.ts";
import { peakFeatures } from "./peak-features.ts";
import { MINIMUM_BINS } from "./record.ts";

const records = [...peakFeatures(), ...curveFeatures()];

/** The `shape` features. Pass the curve's noise model if you already have it. */
export function measureShape(curve: LightCurve, noise?: Noise): Float64Array {
  const values = new Float64Array(records.length).fill(Number.NaN);
  if (curve.time.length < MINIMUM_BINS) return values;
  const evidence = gatherEvidence(curve, noise ?? noiseModel(curve));
  for (let index = 0; index < records.length; index++) {
    const value = records[index].read(evidence);
    if (Number.isFinite(value)) values[index] = value;
  }
  return values;
}

/** Peaks, dips and repetition, found by a Poisson matched filter at every scale. No value depends on the flux unit. */
export const shape: FeatureSet = {
  name: "shape",
  features: records.map(({ name, summary, minimumBins }) => ({ name, summary, minimumBins })),
  measure: (curve) => measureShape(curve),
};
