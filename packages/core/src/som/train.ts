import { FlarescopeError } from "@flarescope/wasm";
import { Random } from "../random.ts";
import { findPrincipalAxes, type PrincipalAxes } from "./axes.ts";
import { Codebook } from "./codebook.ts";
import { METRICS, type PlacedRows, placeRows, readRows, reserveRows, type SomHeap } from "./frame.ts";
import { createGrid } from "./grid.ts";
import type { SomOptions } from "./options.ts";
import type { Plan } from "./plan.ts";
import { DEFAULT_LEARNING_RATE, defaultSigma, scheduleEpochs, type Training } from "./schedule.ts";
import { type Placement, type Problem, Search } from "./search.ts";
import { automaticSize, automaticUnitCount, startOnAxes, startOnRows } from "./start.ts";
import { Team } from "./team.ts";
import { batchTrainer, onlineTrainer } from "./trainers.ts";

const FIRST_AUTOMATIC_EPOCHS = 5;
const LAST_AUTOMATIC_EPOCHS = 320;
const SETTLED_CHANGE = 0.01;

export interface Trained {
  codebook: Codebook;
  placement: Placement;
  training: Training;
  principal: PrincipalAxes;
}

function phaseEpochs(epochs: SomOptions["epochs"] = [10, 10]): readonly number[] {
  if (epochs === "auto") return [FIRST_AUTOMATIC_EPOCHS, FIRST_AUTOMATIC_EPOCHS];
  return typeof epochs === "number" ? [Math.floor(epochs / 2), Math.ceil(epochs / 2)] : [...epochs];
}

function countUsable(heap: SomHeap, { present, rowCount, gaps }: PlacedRows): number {
  const counts = new Uint16Array(heap.memory.buffer, present, rowCount);
  const usable = gaps ? counts.reduce((sum, count) => sum + Math.sign(count), 0) : rowCount;
  if (usable === 0)
    throw new FlarescopeError("invalid-data", "every row is blank, or all zero under the cosine metric.");
  return usable;
}

function layOut(heap: SomHeap, plan: Plan, { dimensions = 2 }: SomOptions): Problem & { principal: PrincipalAxes } {
  const frame = plan.fitFrame();
  const rows = placeRows(heap, frame, plan.data);
  const usable = countUsable(heap, rows);
  const principal = findPrincipalAxes(heap, rows);
  const grid =
    plan.grid ??
    createGrid({ ...plan.shape, size: automaticSize(usable, principal.variances, dimensions, plan.shape) });
  return { frame, grid, rows, units: reserveRows(heap, grid.unitCount, rows.columnCount), principal };
}

async function trainOn(team: Team, plan: Plan, options: SomOptions): Promise<Trained> {
  const { heap } = team;
  const { algorithm = "batch", neighborhood = "gaussian", seed = 1, onProgress } = options;
  const problem = layOut(heap, plan, options);
  const { frame, grid, rows, units, principal } = problem;
  const init = plan.given ? "given" : options.init === "random" ? "random" : "pca";
  const sigma = [...(options.sigma ?? defaultSigma(grid, init))];
  const rate = algorithm === "online" ? { learningRate: [...(options.learningRate ?? DEFAULT_LEARNING_RATE)] } : {};
  const search = new Search(team, problem, algorithm === "batch");
  const trainEpoch = (algorithm === "batch" ? batchTrainer : onlineTrainer)(search, neighborhood === "bubble");
  const snapshot = () => new Codebook(grid, frame, readRows(heap, frame, units));
  let finished = 0;

  async function trainFor(epochs: readonly number[]): Promise<Trained> {
    if (plan.given) placeRows(heap, frame, plan.given, units);
    else if (init === "pca") search.startsOn(startOnAxes(heap, units, grid, principal));
    else startOnRows(heap, units, rows, principal.mean, new Random(seed).fork("start"));
    const metric = METRICS.indexOf(frame.metric);
    heap.kernels.finishRows(units.pointer, units.rowCount, units.columnCount, units.rowBytes, metric, units.present);

    const training: Training = { algorithm, neighborhood, init, epochs, sigma, ...rate, seed };
    const planned = finished + epochs[0] + epochs[1];
    for (const epoch of scheduleEpochs(training)) {
      await trainEpoch(epoch);
      finished++;
      onProgress?.({ epoch: finished, epochs: planned, sigma: epoch.sigma[0], snapshot });
      await team.breathe();
    }
    // Measures the weights as they are saved, so that projecting the same rows gives the same answer.
    const codebook = snapshot();
    placeRows(heap, frame, codebook.componentPlanes(), units);
    return { codebook, placement: await search.place(), training, principal };
  }

  let trained = await trainFor(phaseEpochs(options.epochs));
  while (options.epochs === "auto" && trained.training.epochs[0] < LAST_AUTOMATIC_EPOCHS) {
    const doubled = await trainFor(trained.training.epochs.map((count) => 2 * count));
    const [before, after] = [trained, doubled].map(({ placement }) => placement.quality.meanSquaredDistance);
    if (Math.abs(after - before) <= SETTLED_CHANGE * before) break;
    trained = doubled;
  }
  return trained;
}

export function train(plan: Plan, options: SomOptions): Promise<Trained> {
  const { rowCount, names } = plan.data;
  const [rough, fine] = phaseEpochs(options.epochs === "auto" ? undefined : options.epochs);
  const searches = options.algorithm === "online" ? 1 : rough + fine + 1;
  const work = rowCount * names.length * (plan.grid?.unitCount ?? automaticUnitCount(rowCount)) * searches;
  return Team.run(work, options, (team) => trainOn(team, plan, options));
}
