import { FlarescopeError } from "@flarescope/wasm";
import { curveHeap } from "@flarescope/wasm/curve";
import type { LightCurve } from "./light-curve.ts";

/** Widths that differ by less than this share are the same width, rounded. */
export const WIDTH_TOLERANCE = 1e-3;

/** Runs of bins. Run g is `starts[g]..starts[g + 1]`, with `starts` an i32 block on the curve heap. */
export interface Groups {
  readonly starts: number;
  readonly count: number;
}

/** One value a group. A mean and its error are weighted by the heap block `weight`. */
export function mergeColumn(groups: Groups, values: Float64Array, how: "sum" | "mean" | "error", weight = 0) {
  const heap = curveHeap();
  return heap.scope(() => {
    const { starts, count } = groups;
    const column = heap.put(values);
    if (how === "sum") heap.kernels.sumGroups(column, starts, count, column);
    else heap.kernels.averageGroups(column, weight, starts, count, how === "error", column);
    return heap.f64(column, count).slice();
  });
}

/** The curve with every column but time and width merged. Call it inside a heap scope. */
export function mergeGroups(curve: LightCurve, groups: Groups): LightCurve {
  const exposure = curveHeap().put(curve.exposure);
  const merge = (values: Float64Array, how: "sum" | "mean" | "error") => mergeColumn(groups, values, how, exposure);
  const { error, counts, background, backgroundError, bands } = curve;
  return {
    ...curve,
    exposure: merge(curve.exposure, "sum"),
    rate: merge(curve.rate, "mean"),
    ...(error && { error: merge(error, "error") }),
    ...(counts && { counts: merge(counts, "sum") }),
    ...(background && { background: merge(background, "mean") }),
    ...(backgroundError && { backgroundError: merge(backgroundError, "error") }),
    ...(bands && {
      bands: bands.map((band) => ({
        ...band,
        rate: merge(band.rate, "mean"),
        ...(band.error && { error: merge(band.error, "error") }),
      })),
    }),
  };
}

/** Puts anything binned on the grid of `rebin`. `merge` makes its other columns. */
export function regrid<Binned extends Pick<LightCurve, "time" | "width">>(
  binned: Binned,
  seconds: number,
  merge: (groups: Groups) => Binned,
): Binned {
  if (!(seconds > 0 && Number.isFinite(seconds))) {
    throw new FlarescopeError("invalid-option", `the bin width must be a number of seconds above 0, not ${seconds}.`);
  }
  const narrow = seconds * (1 - WIDTH_TOLERANCE);
  if (!binned.width.some((width) => width < narrow)) return binned;
  const heap = curveHeap();
  return heap.scope(() => {
    const bins = binned.time.length;
    const [time, width, starts] = [heap.put(binned.time), heap.put(binned.width), heap.reserve(4 * (bins + 1))];
    const count = heap.kernels.groupByCell(time, width, bins, seconds, starts);
    return { ...merge({ starts, count }), time: heap.f64(time, count).slice(), width: heap.f64(width, count).slice() };
  });
}

/**
 * The curve on bins of `seconds`, counted from the start of its first bin. Each old bin goes whole to the new bin that
 * holds its centre, so counts and exposure are conserved, rates are exposure-weighted and errors add in quadrature.
 * Bins are never split: those already as wide as `seconds` stay as they are.
 */
export function rebin(curve: LightCurve, seconds: number): LightCurve {
  return regrid(curve, seconds, (groups) => mergeGroups(curve, groups));
}
