import { curveHeap } from "@flarescope/wasm/curve";

/**
 * Exact, compact storage of an array of doubles. X-ray curves repeat a few values (whole counts, one bin width, one
 * time step), so most arrays become a palette of up to 256 doubles and one byte a bin.
 */
export type Encoding = "constant" | "palette" | "steps" | "single" | "double";

const PALETTE_SIZE = 256;

/** Bytes in the curve heap, valid until the caller's scope ends. */
export interface HeapBytes {
  readonly pointer: number;
  readonly length: number;
}

/** A palette is its indices, and then its doubles. Call this inside a scope of the curve heap. */
export function encodeNumbers(values: Float64Array): [Encoding, HeapBytes] {
  const heap = curveHeap();
  const { findPalette, narrowExactly, paletteTableBytes } = heap.kernels;
  const { length, byteLength } = values;
  const limit = Math.min(PALETTE_SIZE, Math.ceil(length / 3));
  const input = heap.put(values);
  const pointer = heap.reserve(Math.max(4 * length, length + 8 * limit));
  return heap.scope(() => {
    const table = heap.reserve(paletteTableBytes());
    const distinct = findPalette(input, length, false, limit, table, pointer);
    if (distinct === 1) return ["constant", { pointer: input, length: 8 }];
    if (distinct > 0) return ["palette", { pointer, length: length + 8 * distinct }];
    const steps = findPalette(input, length, true, limit, table, pointer);
    if (steps > 0) return ["steps", { pointer, length: length + 8 * steps }];
    if (narrowExactly(input, length, pointer)) return ["single", { pointer, length: 4 * length }];
    return ["double", { pointer: input, length: byteLength }];
  });
}

/** A copy that starts its own buffer, as a view of wider numbers needs. */
export function aligned(bytes: Uint8Array): ArrayBuffer {
  return new Uint8Array(bytes).buffer;
}

export function decodeNumbers(encoding: Encoding, bytes: Uint8Array, length: number): Float64Array {
  if (encoding === "double") return new Float64Array(aligned(bytes));
  if (encoding === "single") return new Float64Array(new Float32Array(aligned(bytes)));
  const values = new Float64Array(length);
  if (encoding === "constant") return values.fill(new Float64Array(aligned(bytes))[0]);
  const distinct = new Float64Array(aligned(bytes.subarray(length)));
  for (let index = 0; index < length; index++) values[index] = distinct[bytes[index]];
  if (encoding === "steps") for (let index = 1; index < length; index++) values[index] += values[index - 1];
  return values;
}
