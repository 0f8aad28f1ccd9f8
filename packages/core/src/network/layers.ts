import { networkHeap } from "@flarescope/wasm/network";
import type { Random } from "../random.ts";

/** The number of units at each level, from inputs to classes. */
export type Shape = readonly number[];

/** Rows as the kernels read them: see assembly/network/layout.ts. */
export interface Records {
  readonly values: Float32Array;
  readonly count: number;
}

const LINE_BYTES = 128;

/** Each layer's size, and where its lines of weights lie among a network's padded weights. */
function layOut(shape: Shape) {
  const { widthOf, layerBytes } = networkHeap().kernels;
  let length = 0;
  const layers = shape.slice(1).map((units, layer) => {
    const inputs = shape[layer];
    const start = length;
    length += layerBytes(inputs, units) / 4;
    return { inputs, units, start, width: widthOf(inputs) };
  });
  return { layers, length };
}

/** The number of weights and biases. */
export function parameterCount(shape: Shape): number {
  return shape.slice(1).reduce((sum, units, layer) => sum + units * (shape[layer] + 1), 0);
}

/** Glorot-uniform weights and zero biases, padded. */
export function initialWeights(shape: Shape, random: Random): Float32Array {
  const { layers, length } = layOut(shape);
  const weights = new Float32Array(length);
  for (const { inputs, units, start, width } of layers) {
    const limit = Math.sqrt(6 / (inputs + units));
    for (let unit = 0; unit < units; unit++) {
      for (let input = 1; input <= inputs; input++) {
        weights[start + unit * width + input] = random.uniform(-limit, limit);
      }
    }
  }
  return weights;
}

/** Views of padded weights: for each layer and each of its units, the bias and then a weight for each input. */
export function unitLines(shape: Shape, weights: Float32Array): Float32Array[][] {
  return layOut(shape).layers.map(({ inputs, units, start, width }) =>
    Array.from({ length: units }, (_, unit) => weights.subarray(start + unit * width).subarray(0, inputs + 1)),
  );
}

export function removePadding(shape: Shape, weights: Float32Array): Float32Array {
  const parameters = new Float32Array(parameterCount(shape));
  let offset = 0;
  for (const line of unitLines(shape, weights).flat()) {
    parameters.set(line, offset);
    offset += line.length;
  }
  return parameters;
}

export function addPadding(shape: Shape, parameters: Float32Array): Float32Array {
  const weights = new Float32Array(layOut(shape).length);
  let offset = 0;
  for (const line of unitLines(shape, weights).flat()) {
    line.set(parameters.subarray(offset, offset + line.length));
    offset += line.length;
  }
  return weights;
}

/** A shape as the kernels read it. */
export function listSizes(shape: Shape): Int32Array {
  return Int32Array.of(shape.length - 1, ...shape);
}

/** Reserves what every pass through a network needs. Call it inside a scope of the heap. */
export function reserveWorkspace(shape: Shape): { shape: number; levels: number; labels: number } {
  const heap = networkHeap();
  const sizes = heap.put(listSizes(shape));
  const levels = heap.reserve(heap.kernels.levelsBytes(sizes));
  heap.kernels.clearLevels(sizes, levels);
  return { shape: sizes, levels, labels: heap.reserve(LINE_BYTES) };
}

/** The logits of each record, averaged over the members of an ensemble. */
export function meanLogits(shape: Shape, members: readonly Float32Array[], { values, count }: Records): Float32Array {
  const heap = networkHeap();
  const length = count * shape[shape.length - 1];
  return heap.scope(() => {
    const { shape: sizes, levels, labels } = reserveWorkspace(shape);
    const records = heap.put(values);
    const logits = heap.zeroed(4 * length);
    for (const weights of members) {
      heap.kernels.addLogits(sizes, heap.put(weights), levels, labels, records, count, 1 / members.length, logits);
    }
    return heap.f32(logits, length).slice();
  });
}
