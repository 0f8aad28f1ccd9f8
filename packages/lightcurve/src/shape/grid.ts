import { curveHeap } from "@flarescope/wasm/curve";
import type { Noise } from "../noise.ts";
import { median } from "../quantile.ts";

/** A curve on even cells, on the curve heap: see assembly/curve/shape/grid.ts. */
export interface Grid {
  readonly pointer: number;
  readonly cells: number;
  /** Cells that hold data. */
  readonly occupied: number;
  readonly stepSeconds: number;
  /** The mean rate. */
  readonly level: number;
}

export interface Scatter {
  readonly sigma: number;
  readonly rms: number;
  readonly stepSigma: number;
  readonly stepRms: number;
  readonly skewness: number;
  readonly lowest: number;
}

const CELLS = { fewest: 64, usual: 400, most: 2048 };
const STEP_SECONDS = { finest: 100, coarsest: 1000 };
/** Longer gaps are shortened to this, so that visits years apart keep their detail. */
const LONGEST_GAP_SECONDS = 100_000;

export function gridBytes(cells: number): number {
  return 8 * (3 * cells + 5);
}

/** The usual number of cells, but fewer where they would be very fine, and more where they would be very coarse. */
function idealStep(span: number): number {
  const coarse = Math.max(STEP_SECONDS.coarsest, span / CELLS.most);
  const fine = Math.min(STEP_SECONDS.finest, span / CELLS.fewest);
  return Math.max(fine, Math.min(span / CELLS.usual, coarse));
}

/** Lays a curve on cells of a whole number of bins. Call it inside a heap scope. */
export function putGrid({ time, width, rate, weight, offset }: Noise): Grid {
  const heap = curveHeap();
  const bins = time.length;
  const binSeconds = median(width);
  const longestGap = Math.max(LONGEST_GAP_SECONDS, 20 * binSeconds);
  const times = heap.put(time);
  const span = heap.kernels.joinedSpan(times, bins, longestGap) + binSeconds / 2;
  const stepSeconds = binSeconds * Math.max(1, Math.round(idealStep(span) / binSeconds));
  const cells = Math.floor(span / stepSeconds) + 1;
  const pointer = heap.zeroed(gridBytes(cells));
  const columns = [times, heap.put(rate), heap.put(weight), bins] as const;
  const occupied = heap.kernels.fillGrid(pointer, cells, offset, ...columns, stepSeconds, binSeconds / 2, longestGap);
  return { pointer, cells, occupied, stepSeconds, level: heap.kernels.gridLevel(pointer) };
}

/** The scatter of a grid's means over boxes of about this many cells: see assembly/curve/shape/scatter.ts. */
export function scatterOf(grid: number, cells: number): Scatter {
  const heap = curveHeap();
  const measured = heap.reserve(48);
  heap.kernels.boxScatter(grid, Math.max(1, Math.round(cells)), measured);
  const values = heap.f64(measured, 6);
  return {
    sigma: values[0],
    rms: values[1],
    stepSigma: values[2],
    stepRms: values[3],
    skewness: values[4],
    lowest: values[5],
  };
}
