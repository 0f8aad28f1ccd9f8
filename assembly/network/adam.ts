const MEAN_DECAY: f64 = 0.9;
const SQUARE_DECAY: f64 = 0.999;
const EPSILON: f32 = 1e-7;
/** The moments of an idle weight decay towards subnormal numbers, which are slow. They are cut off here. */
const NEGLIGIBLE: f32 = 1e-30;

/** Gives the root of the new mean square. */
function updateSquare(at: usize, gradientAt: usize, decay: v128, gain: v128, negligible: v128): v128 {
  const gradient = v128.load(gradientAt);
  const square = f32x4.add(f32x4.mul(v128.load(at), decay), f32x4.mul(f32x4.mul(gradient, gain), gradient));
  v128.store(at, f32x4.pmax(square, negligible));
  return f32x4.sqrt(square);
}

/** Gives the new mean, and clears the gradient. */
function updateMean(at: usize, gradientAt: usize, decay: v128, gain: v128, negligible: v128): v128 {
  const mean = f32x4.add(f32x4.mul(v128.load(at), decay), f32x4.mul(v128.load(gradientAt), gain));
  v128.store(at, v128.and(mean, f32x4.gt(f32x4.abs(mean), negligible)));
  v128.store(gradientAt, f32x4.splat(0));
  return mean;
}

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
    const gradients = weight + bytes;
    const means = gradients + bytes;
    const squares = means + bytes;
    const firstSize = f32x4.add(updateSquare(squares, gradients, squareDecay, squareGain, negligible), epsilon);
    const secondSize = f32x4.add(
      updateSquare(squares + 16, gradients + 16, squareDecay, squareGain, negligible),
      epsilon,
    );
    // Roots and quotients share one slow unit of the processor, so two vectors share a division.
    const shared = f32x4.div(rate, f32x4.mul(firstSize, secondSize));
    const firstMean = updateMean(means, gradients, meanDecay, meanGain, negligible);
    const secondMean = updateMean(means + 16, gradients + 16, meanDecay, meanGain, negligible);
    v128.store(weight, f32x4.sub(v128.load(weight), f32x4.mul(f32x4.mul(shared, secondSize), firstMean)));
    v128.store(weight, f32x4.sub(v128.load(weight, 16), f32x4.mul(f32x4.mul(shared, firstSize), secondMean)), 16);
    weight += 32;
  } while (weight !== state + bytes);
}
