import type { NumberValues } from "@flarescope/core";

/** Reads big-endian numbers, `stride` bytes apart, into `values` from index `first` up to `end`. */
type Decoder = (view: DataView, at: number, stride: number, values: NumberValues, first: number, end: number) => void;

/** One loop for each type, so that the engine compiles each to plain loads. Keyed by the letter of TFORM. */
export const DECODERS: Readonly<Record<string, Decoder>> = {
  B(view, start, stride, values, first, end) {
    for (let row = first, at = start; row < end; row++, at += stride) values[row] = view.getUint8(at);
  },
  I(view, start, stride, values, first, end) {
    for (let row = first, at = start; row < end; row++, at += stride) values[row] = view.getInt16(at);
  },
  J(view, start, stride, values, first, end) {
    for (let row = first, at = start; row < end; row++, at += stride) values[row] = view.getInt32(at);
  },
  K(view, start, stride, values, first, end) {
    for (let row = first, at = start; row < end; row++, at += stride) {
      values[row] = view.getInt32(at) * 0x100000000 + view.getUint32(at + 4);
    }
  },
  E(view, start, stride, values, first, end) {
    for (let row = first, at = start; row < end; row++, at += stride) values[row] = view.getFloat32(at);
  },
  D(view, start, stride, values, first, end) {
    for (let row = first, at = start; row < end; row++, at += stride) values[row] = view.getFloat64(at);
  },
  L(view, start, stride, values, first, end) {
    for (let row = first, at = start; row < end; row++, at += stride) {
      const letter = view.getUint8(at);
      values[row] = letter === 84 ? 1 : letter === 70 ? 0 : Number.NaN;
    }
  },
};
