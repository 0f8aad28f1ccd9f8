import { LINE_BYTES, widthOf } from "./layout";

export const LINEAR: i32 = 0;
export const RECTIFIED: i32 = 1;
/** Keeps a sum only where the value that it replaces is positive: the derivative of a ReLU. */
export const GATED: i32 = 2;

function addProduct(sum: v128, first: v128, second: v128): v128 {
  return f32x4.add(sum, f32x4.mul(first, second));
}

function floorOf(finish: i32): v128 {
  return f32x4.splat(finish === RECTIFIED ? 0 : f32.NEGATIVE_INFINITY);
}

export function gate(sum: v128, activation: v128): v128 {
  return v128.and(sum, f32x4.gt(activation, f32x4.splat(0)));
}

/**
 * target[unit][lane] = Σ weight(unit, step) source[step][lane], over `depth` steps in order. The two strides, in
 * bytes, let one kernel read a layer's weights forwards and transposed. A tile of 2 units by 16 lanes stays in
 * registers. Lanes never mix, so a row's result does not depend on its neighbours.
 */
export function combineLines(
  weights: usize,
  unitStride: usize,
  stepStride: usize,
  source: usize,
  depth: i32,
  target: usize,
  units: i32,
  rows: i32,
  finish: i32,
): void {
  const zero = f32x4.splat(0);
  const depthBytes = usize(depth) * LINE_BYTES;
  for (let unit = 0; unit < units; unit += 2) {
    for (let lane: usize = 0; lane < usize(rows) << 2; lane += 64) {
      let weight = weights;
      let line = source + lane;
      const end = line + depthBytes;
      let upper0 = zero;
      let lower0 = zero;
      if (finish !== GATED) {
        // On the way forward the first line is all ones.
        upper0 = v128.load32_splat(weight);
        lower0 = v128.load32_splat(weight + unitStride);
        weight += stepStride;
        line += LINE_BYTES;
      }
      let upper1 = upper0;
      let upper2 = upper0;
      let upper3 = upper0;
      let lower1 = lower0;
      let lower2 = lower0;
      let lower3 = lower0;
      do {
        const upper = v128.load32_splat(weight);
        const lower = v128.load32_splat(weight + unitStride);
        let values = v128.load(line);
        upper0 = addProduct(upper0, upper, values);
        lower0 = addProduct(lower0, lower, values);
        values = v128.load(line, 16);
        upper1 = addProduct(upper1, upper, values);
        lower1 = addProduct(lower1, lower, values);
        values = v128.load(line, 32);
        upper2 = addProduct(upper2, upper, values);
        lower2 = addProduct(lower2, lower, values);
        values = v128.load(line, 48);
        upper3 = addProduct(upper3, upper, values);
        lower3 = addProduct(lower3, lower, values);
        weight += stepStride;
        line += LINE_BYTES;
      } while (line !== end);

      const tile = target + lane;
      if (finish === GATED) {
        v128.store(tile, gate(upper0, v128.load(tile)));
        v128.store(tile, gate(upper1, v128.load(tile, 16)), 16);
        v128.store(tile, gate(upper2, v128.load(tile, 32)), 32);
        v128.store(tile, gate(upper3, v128.load(tile, 48)), 48);
        v128.store(tile, gate(lower0, v128.load(tile, 128)), 128);
        v128.store(tile, gate(lower1, v128.load(tile, 144)), 144);
        v128.store(tile, gate(lower2, v128.load(tile, 160)), 160);
        v128.store(tile, gate(lower3, v128.load(tile, 176)), 176);
      } else {
        const floor = floorOf(finish);
        v128.store(tile, f32x4.pmax(upper0, floor));
        v128.store(tile, f32x4.pmax(upper1, floor), 16);
        v128.store(tile, f32x4.pmax(upper2, floor), 32);
        v128.store(tile, f32x4.pmax(upper3, floor), 48);
        v128.store(tile, f32x4.pmax(lower0, floor), 128);
        v128.store(tile, f32x4.pmax(lower1, floor), 144);
        v128.store(tile, f32x4.pmax(lower2, floor), 160);
        v128.store(tile, f32x4.pmax(lower3, floor), 176);
      }
    }
    weights += unitStride << 1;
    target += LINE_BYTES << 1;
  }
}

function sumPairs(first: v128, second: v128): v128 {
  return f32x4.add(f32x4.shuffle(first, second, 0, 2, 4, 6), f32x4.shuffle(first, second, 1, 3, 5, 7));
}

/** gradient[unit][input] += Σ errors[unit][lane] level[input][lane], in tiles of 2 units by 4 inputs. */
export function addGradient(errors: usize, units: i32, level: usize, inputs: i32, gradient: usize): void {
  const zero = f32x4.splat(0);
  const stride = usize(widthOf(inputs)) << 2;
  for (let unit = 0; unit < units; unit += 2) {
    let lines = level;
    for (const last = gradient + stride; gradient !== last; gradient += 16) {
      let upper0 = zero;
      let upper1 = zero;
      let upper2 = zero;
      let upper3 = zero;
      let lower0 = zero;
      let lower1 = zero;
      let lower2 = zero;
      let lower3 = zero;
      let error = errors;
      const end = lines + LINE_BYTES;
      do {
        const upper = v128.load(error);
        const lower = v128.load(error, 128);
        let values = v128.load(lines);
        upper0 = addProduct(upper0, upper, values);
        lower0 = addProduct(lower0, lower, values);
        values = v128.load(lines, 128);
        upper1 = addProduct(upper1, upper, values);
        lower1 = addProduct(lower1, lower, values);
        values = v128.load(lines, 256);
        upper2 = addProduct(upper2, upper, values);
        lower2 = addProduct(lower2, lower, values);
        values = v128.load(lines, 384);
        upper3 = addProduct(upper3, upper, values);
        lower3 = addProduct(lower3, lower, values);
        error += 16;
        lines += 16;
      } while (lines !== end);
      lines += 3 * LINE_BYTES;
      const upperSums = sumPairs(sumPairs(upper0, upper1), sumPairs(upper2, upper3));
      const lowerSums = sumPairs(sumPairs(lower0, lower1), sumPairs(lower2, lower3));
      v128.store(gradient, f32x4.add(v128.load(gradient), upperSums));
      v128.store(gradient + stride, f32x4.add(v128.load(gradient + stride), lowerSums));
    }
    gradient += stride;
    errors += LINE_BYTES << 1;
  }
}
