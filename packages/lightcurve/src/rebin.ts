import { FlarescopeError } from "@flarescope/wasm";
import { curveHeap } from "@flarescope/wasm/curve";
import type { LightCurve } from "./light-curve.ts";

/** Widths that differ by less than this share are the same width, rounded. */
export const WIDTH_TOLERANCE = 1e-3;

/** The columns of `curve` but time and width, with the bins `starts[g]..starts[g + 1]` merged. `starts` is on the heap. */
export function mergeGroups(curve: LightCurve, starts: number, groups: number): LightCurve {
  const heap = curveHeap();
  const exposure = heap.put(curve.exposure);
  const merged = heap.reserve(8 * groups);
  const merge = (values: Float64Array, how: "sum" | "mean" | "error") =>
    heap.scope(() => {
      const pointer = values === curve.exposure ? exposure : heap.put(values);
      if (how === "sum") heap.kernels.sumGroups(pointer, starts, groups, merged);
      else heap.kernels.averageGroups(pointer, exposure, starts, groups, how === "error", merged);
      return heap.f64(merged, groups).slice();
    });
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

/**
 * The curve on bins of `seconds`, counted from the start of its first bin. Each old bin goes whole to the new bin that
 * holds its centre, so counts and exposure are conserved, rates are exposure-weighted and errors add in quadrature.
 * Bins are never split: those already as wide as `seconds` stay as they are.
 */
export function rebin(curve: LightCurve, seconds: number): LightCurve {
  if (!(seconds > 0 && Number.isFinite(seconds))) {
    throw new FlarescopeError("invalid-option", `the bin width must be a number of seconds above 0, not ${seconds}.`);
  }
  const narrow = seconds * (1 - WIDTH_TOLERANCE);
  if (!curve.width.some((width) => width < narrow)) return curve;
  const heap = curveHeap();
  return heap.scope(() => {
    const bins = curve.time.length;
    const time = heap.put(curve.time);
    const width = heap.put(curve.width);
    const starts = heap.reserve(4 * (bins + 1));
    const groups = heap.kernels.groupByCell(time, width, bins, seconds, starts);
    return {
      ...mergeGroups(curve, starts, groups),
      time: heap.f64(time, groups).slice(),
      width: heap.f64(width, groups).slice(),
    };
  });
}
