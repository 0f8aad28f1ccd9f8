import { type SkySettings, simulateSky } from "@flarescope/lightcurve";
import { classifyCurve, loadModel, type Model } from "@flarescope/survey";
import { fileTasks } from "./files.ts";
import { scanTasks } from "./scan.ts";
import { tasks } from "./tasks.ts";

let skyModel: Promise<Model> | undefined;

/** With the readers and the classifier, which the embed script loads only when it needs them. */
export const fullTasks = {
  ...tasks,
  ...fileTasks,
  ...scanTasks,
  async simulate({ draw, settings }: { draw: number; settings: SkySettings }) {
    skyModel ??= loadModel();
    const { curve } = simulateSky(1, draw, settings);
    return { curve, verdict: classifyCurve(await skyModel, curve) };
  },
};
