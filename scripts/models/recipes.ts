import { reproduceWebbe2023, trainModel, trainReferenceMap } from "@flarescope/survey";

const webbe2023 = (binSeconds: 50 | 250 | 1000) => async () =>
  (await reproduceWebbe2023({ binSeconds: [binSeconds], search: false }))[0].network;

/** For each bundled model, what gives its file. */
export const RECIPES: Record<string, () => Promise<unknown>> = {
  sky: async () => (await trainModel()).file,
  "reference-map": () => trainReferenceMap(),
  "webbe2023-50": webbe2023(50),
  "webbe2023-250": webbe2023(250),
  "webbe2023-1000": webbe2023(1000),
};
