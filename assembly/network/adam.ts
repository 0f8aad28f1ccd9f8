const MEAN_DECAY: f64 = 0.9;
const SQUARE_DECAY: f64 = 0.999;
const EPSILON: f32 = 1e-7;
/** The moments of an idle weight decay towards subnormal numbers, which are slow. They are cut off here. */
const NEGLIGIBLE: f32 = 1e-30;

/**
 * Step number `step` (from 1) of Adam (Kingma and Ba 2015), with Keras's constants and its placing of epsilon.
 * `state` holds four arrays of `bytes` each: weights, gradient summed over `rows`, and the two moments. The gradient
 * is left at zero.
 */
export function adamStep(state: usize, bytes: usize, rows: i32, learningRate: f64, step: f64): void {
  const correction = Math.sqrt(1 - Math.pow(SQUARE_DECAY, step)) / (1 - Math.pow(MEAN_DECAY, Math.min(step, 400)));
  const rate = f32x4.splat(f32(learningRate * correction));
  const meanDecay = f32x4.splat(f32(MEAN_DECAY));
  const squareDecay = f32x4.splat(f32(SQUARE_DECAY));
  const meanGain = f32x4.splat(f32((1 - MEAN_DECAY) / rows));
  const squareGain = f32x4.splat(f32((1 - SQUARE_DECAY) / rows / rows));
  const negligible = f32x4.splat(NEGLIGIBLE);
  const epsilon = f32x4.splat(EPSILON);
  let weight = state;
  // V8 moves the constants above into a loop that tests first, and works them out again on every turn.
  do {
    const gradientAt = weight + bytes;
    const meanAt = gradientAt + bytes;
    const squareAt = meanAt + bytes;
    const gradient = v128.load(gradientAt);
    const mean = f32x4.add(f32x4.mul(v128.load(meanAt), meanDecay), f32x4.mul(gradient, meanGain));
    const gain = f32x4.mul(f32x4.mul(gradient, squareGain), gradient);
    const square = f32x4.add(f32x4.mul(v128.load(squareAt), squareDecay), gain);
    const change = f32x4.div(f32x4.mul(mean, rate), f32x4.add(f32x4.sqrt(square), epsilon));
    v128.store(weight, f32x4.sub(v128.load(weight), change));
    v128.store(gradientAt, f32x4.splat(0));
    v128.store(meanAt, v128.and(mean, f32x4.gt(f32x4.abs(mean), negligible)));
    v128.store(squareAt, f32x4.pmax(square, negligible));
    weight += 16;
  } while (weight !== state + bytes);
}
