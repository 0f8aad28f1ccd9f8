import { Som, type SomJson } from "@flarescope/core";
import { type PopulationOptions, simulatePopulation } from "./population.ts";
import { scaledTraining, scaleFeatures } from "./scaled.ts";

const CURVES = 40_000;
const SIZE = [20, 16];
/** Far finer than the distance between units, and a quarter of the file's size at full precision. */
const WEIGHT_STEPS = 10_000;

/** The file of the bundled reference map, trained on simulated curves of every class. */
export async function trainReferenceMap(options: PopulationOptions = {}): Promise<SomJson> {
  const curves = await simulatePopulation("sky", CURVES, options);
  const { seed, threads, signal } = options;
  const data = scaleFeatures(curves).with([curves.column("true_class")]);
  const file = (await Som.train(data, { size: SIZE, ...scaledTraining(), seed, threads, signal })).toJSON();
  return {
    ...file,
    weights: file.weights.map((row) => row.map((weight) => Math.round(weight * WEIGHT_STEPS) / WEIGHT_STEPS)),
  };
}

/** The map that a scan too small to train its own is placed on. */
export async function loadReferenceMap(): Promise<Som> {
  return Som.fromJSON((await import("../../models/reference-map.json")).default);
}
