import { curveHeap } from "@flarescope/wasm/curve";

/** A quantile by linear interpolation, as NumPy's default, of values without NaN. NaN if there are none. */
export function quantile(values: Float64Array, share: number): number {
  if (values.length === 0) return Number.NaN;
  const heap = curveHeap();
  return heap.scope(() => heap.kernels.quantile(heap.put(values), values.length, share));
}

export function median(values: Float64Array): number {
  return quantile(values, 0.5);
}
