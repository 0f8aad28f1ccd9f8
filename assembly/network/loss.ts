import { LINE_BYTES } from "./layout";

/** Probabilities stop at e^-30, so that squared gradients stay clear of subnormal numbers, which are slow. */
const LOWEST_EXPONENT: f32 = -30;
const LN2: f32 = f32(Math.LN2);

function hornerStep(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(coefficient));
}

/** e^x for x from -30 to 0, within 2e-6 of its value. */
function expLanes(x: v128): v128 {
  const twos = f32x4.nearest(f32x4.mul(x, f32x4.splat(f32(Math.LOG2E))));
  const rest = f32x4.sub(x, f32x4.mul(twos, f32x4.splat(LN2)));
  let series = hornerStep(f32x4.splat(1.0 / 720), rest, 1.0 / 120);
  series = hornerStep(hornerStep(series, rest, 1.0 / 24), rest, 1.0 / 6);
  series = hornerStep(hornerStep(hornerStep(series, rest, 0.5), rest, 1), rest, 1);
  return i32x4.add(series, i32x4.shl(i32x4.trunc_sat_f32x4_s(twos), 23));
}

/** ln x for x of 1 or more, within 2e-6, by the series of artanh on the mantissa. */
function logLanes(x: v128): v128 {
  const one = f32x4.splat(1);
  const twos = i32x4.shr_s(i32x4.sub(x, one), 23);
  const mantissa = i32x4.sub(x, i32x4.shl(twos, 23));
  const ratio = f32x4.div(f32x4.sub(mantissa, one), f32x4.add(mantissa, one));
  const square = f32x4.mul(ratio, ratio);
  let series = hornerStep(hornerStep(f32x4.splat(2.0 / 9), square, 2.0 / 7), square, 2.0 / 5);
  series = hornerStep(hornerStep(series, square, 2.0 / 3), square, 2);
  return f32x4.add(f32x4.mul(series, ratio), f32x4.mul(f32x4.convert_i32x4_s(twos), f32x4.splat(LN2)));
}

/**
 * Gives a block's summed, weighted cross entropy, and turns its lines of `logits` into the derivatives of that sum.
 * `labels` is a line of class numbers; a lane whose label is no class counts for nothing.
 */
export function crossEntropy(logits: usize, classes: i32, labels: usize, classWeights: usize): f32 {
  const zero = f32x4.splat(0);
  const end = logits + usize(classes) * LINE_BYTES;
  let loss = zero;
  for (let lane: usize = 0; lane < LINE_BYTES; lane += 16) {
    const label = v128.load(labels + lane);
    let highest = v128.load(logits + lane);
    for (let line = logits + lane + LINE_BYTES; line < end; line += LINE_BYTES) {
      highest = f32x4.pmax(highest, v128.load(line));
    }

    let total = zero;
    let weight = zero;
    let ownLogit = zero;
    for (let index = 0, line = logits + lane; index < classes; index++, line += LINE_BYTES) {
      const isOwn = f32x4.eq(label, f32x4.splat(f32(index)));
      const logit = f32x4.sub(v128.load(line), highest);
      const odds = expLanes(f32x4.pmax(logit, f32x4.splat(LOWEST_EXPONENT)));
      v128.store(line, odds);
      total = f32x4.add(total, odds);
      ownLogit = v128.or(ownLogit, v128.and(logit, isOwn));
      weight = v128.or(weight, v128.and(v128.load32_splat(classWeights + (usize(index) << 2)), isOwn));
    }
    loss = f32x4.add(loss, f32x4.mul(weight, f32x4.sub(logLanes(total), ownLogit)));

    const share = f32x4.div(weight, total);
    for (let index = 0, line = logits + lane; index < classes; index++, line += LINE_BYTES) {
      const isOwn = f32x4.eq(label, f32x4.splat(f32(index)));
      v128.store(line, f32x4.sub(f32x4.mul(v128.load(line), share), v128.and(weight, isOwn)));
    }
  }
  const low = f32x4.extract_lane(loss, 0) + f32x4.extract_lane(loss, 1);
  return low + f32x4.extract_lane(loss, 2) + f32x4.extract_lane(loss, 3);
}
