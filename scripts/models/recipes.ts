import { trainModel } from "@flarescope/survey";

/** For each bundled model, what gives its file. */
export const RECIPES: Record<string, () => Promise<unknown>> = {
  sky: async () => (await trainModel()).file,
};
