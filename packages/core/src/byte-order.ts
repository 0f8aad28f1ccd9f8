import { mathHeap } from "@flarescope/wasm/math";
import type { NumberValues } from "./data/table.ts";

/** Where one float lies in each record, and the array of the same width that takes it. */
export interface FloatColumn {
  readonly offset: number;
  readonly values: NumberValues;
}

/** Turns records of big-endian floats into native columns, which are filled from index `first`. */
export function unpackFloats(
  records: Uint8Array,
  stride: number,
  columns: readonly FloatColumn[],
  first: number,
): void {
  if (columns.length === 0) return;
  const heap = mathHeap();
  const count = records.length / stride;
  heap.scope(() => {
    const [source, target] = [heap.put(records), heap.reserve(8 * count)];
    const [singles, doubles] = [heap.f32(target, count), heap.f64(target, count)];
    for (const { offset, values } of columns) {
      const isSingle = values instanceof Float32Array;
      (isSingle ? heap.kernels.gatherSwapped32 : heap.kernels.gatherSwapped64)(source + offset, stride, count, target);
      values.set(isSingle ? singles : doubles, first);
    }
  });
}
