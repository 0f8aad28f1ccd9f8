/**
 * Exact, compact storage of an array of doubles. X-ray curves repeat a few values (whole counts, one bin width, one
 * time step), so most arrays become a palette of up to 256 doubles and one byte a bin.
 */
export type Encoding = "constant" | "palette" | "steps" | "single" | "double";

const PALETTE_SIZE = 256;
const SLOT_BITS = 10;
const slots = new Int16Array(1 << SLOT_BITS);
const palette = new Float64Array(PALETTE_SIZE);
const paletteWords = new Int32Array(palette.buffer);

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Fills `palette` and `indices`, comparing bits. Gives the palette's size, or 0 if it would pass `limit`. */
function findPalette(words: Int32Array, indices: Uint8Array, limit: number): number {
  slots.fill(-1);
  let size = 0;
  for (let index = 0; index < indices.length; index++) {
    const low = words[2 * index];
    const high = words[2 * index + 1];
    let slot = Math.imul(low ^ high, 0x9e3779b1) >>> (32 - SLOT_BITS);
    while (slots[slot] >= 0 && (paletteWords[2 * slots[slot]] !== low || paletteWords[2 * slots[slot] + 1] !== high)) {
      slot = (slot + 1) % slots.length;
    }
    if (slots[slot] < 0) {
      if (size >= limit) return 0;
      paletteWords[2 * size] = low;
      paletteWords[2 * size + 1] = high;
      slots[slot] = size++;
    }
    indices[index] = slots[slot];
  }
  return size;
}

/** One index a value, then the palette. */
function asPalette(values: Float64Array): Uint8Array | undefined {
  const limit = Math.min(PALETTE_SIZE, Math.ceil(values.length / 3));
  const bytes = new Uint8Array(values.length + 8 * limit);
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const size = findPalette(words, bytes.subarray(0, values.length), limit);
  if (size === 0) return undefined;
  bytes.set(new Uint8Array(palette.buffer, 0, 8 * size), values.length);
  return bytes.subarray(0, values.length + 8 * size);
}

/** The step to each value from the one before, if adding them up again gives every value exactly. */
function stepsOf(values: Float64Array): Float64Array | undefined {
  const steps = new Float64Array(values.length);
  for (let index = 0, last = 0; index < values.length; last = values[index++]) {
    steps[index] = values[index] - last;
    if (!Object.is(last + steps[index], values[index])) return undefined;
  }
  return steps;
}

function fitsSingle(values: Float64Array): boolean {
  for (let index = 0; index < values.length; index++) {
    if (!Object.is(Math.fround(values[index]), values[index])) return false;
  }
  return true;
}

export function encodeNumbers(values: Float64Array): [Encoding, Uint8Array] {
  const direct = asPalette(values);
  if (direct?.length === values.length + 8) return ["constant", direct.subarray(values.length)];
  if (direct) return ["palette", direct];
  const steps = stepsOf(values);
  const stepped = steps && asPalette(steps);
  if (stepped) return ["steps", stepped];
  return fitsSingle(values) ? ["single", bytesOf(new Float32Array(values))] : ["double", bytesOf(values)];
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
