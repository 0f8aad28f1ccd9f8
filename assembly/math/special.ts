// Tail probabilities as natural logarithms, so that none rounds to 0, and their Gaussian equivalents.

const LOG_ROOT_TWO_PI: f64 = 0.9189385332046728;
const PRECISION: f64 = 1e-15;
/** Both expansions need a few times the square root of the shape. */
const MOST_TERMS = 1_000_000;

/** For x above 0: Stirling's series, after stepping x up to where it is exact. */
export function logGamma(x: f64): f64 {
  let shifted = x;
  let product: f64 = 1;
  for (; shifted < 12; shifted += 1) product *= shifted;
  const square = 1 / (shifted * shifted);
  const series = 1.0 / 12 - square * (1.0 / 360 - square * (1.0 / 1260 - square * (1.0 / 1680 - square / 1188)));
  return (shifted - 0.5) * Math.log(shifted) - shifted + LOG_ROOT_TWO_PI + series / shifted - Math.log(product);
}

/** The lower tail by its power series, for x below shape + 1. */
function logLowerTail(shape: f64, x: f64): f64 {
  let term = 1 / shape;
  let total = term;
  for (let step = 1; step < MOST_TERMS && term > total * PRECISION; step++) {
    term *= x / (shape + f64(step));
    total += term;
  }
  return shape * Math.log(x) - x - logGamma(shape) + Math.log(total);
}

/** The upper tail by Legendre's continued fraction, evaluated by Lentz's method, for x from shape + 1 up. */
function logUpperTail(shape: f64, x: f64): f64 {
  let denominator = x + 1 - shape;
  let upward: f64 = Infinity;
  let downward = 1 / denominator;
  let fraction = downward;
  for (let step = 1; step < MOST_TERMS; step++) {
    const numerator = f64(step) * (shape - f64(step));
    denominator += 2;
    downward = 1 / (denominator + numerator * downward);
    upward = denominator + numerator / upward;
    fraction *= upward * downward;
    if (!(abs(upward * downward - 1) > PRECISION)) break;
  }
  return shape * Math.log(x) - x - logGamma(shape) + Math.log(fraction);
}

function logComplement(logP: f64): f64 {
  return logP > -Math.LN2 ? Math.log(-Math.expm1(logP)) : Math.log1p(-Math.exp(logP));
}

/** The log of the regularised upper incomplete gamma function Q. */
export function logGammaQ(shape: f64, x: f64): f64 {
  if (x <= 0) return 0;
  return x < shape + 1 ? logComplement(logLowerTail(shape, x)) : logUpperTail(shape, x);
}

/** The log of the chance that a standard normal exceeds `sigma`. */
export function logPOfSigma(sigma: f64): f64 {
  const logTail = logGammaQ(0.5, (sigma * sigma) / 2) - Math.LN2;
  return sigma < 0 ? logComplement(logTail) : logTail;
}

/** The inverse of `logPOfSigma`: one-sided, so p = 0.00135 is 3, and p above one half is negative. */
export function sigmaOfLogP(logP: f64): f64 {
  if (logP > -Math.LN2) return -sigmaOfLogP(logComplement(logP));
  if (logP === -Infinity) return Infinity;
  const root = Math.sqrt(-2 * logP);
  if (root > 1000) return Math.sqrt(-2 * (logP + LOG_ROOT_TWO_PI + Math.log(root)));
  // Abramowitz & Stegun 26.2.22 is good to 0.003, and each Newton step squares that.
  let sigma = root - (2.30753 + 0.27061 * root) / (1 + root * (0.99229 + 0.04481 * root));
  for (let step = 0; step < 2; step++) {
    const logTail = logPOfSigma(sigma);
    sigma += (logTail - logP) * Math.exp(logTail + (sigma * sigma) / 2 + LOG_ROOT_TWO_PI);
  }
  return sigma;
}

/** The Gaussian equivalent of a chi-square statistic: negative where it is smaller than usual. */
export function chiSquareSigma(statistic: f64, degrees: f64): f64 {
  if (statistic <= 0) return -Infinity;
  if (statistic < degrees + 2) return -sigmaOfLogP(logLowerTail(degrees / 2, statistic / 2));
  return sigmaOfLogP(logUpperTail(degrees / 2, statistic / 2));
}
