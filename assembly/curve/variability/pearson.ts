// Pearson's test of a model, right down to a fraction of a count a bin. Given the total count, the statistic's first
// three moments are known exactly (Haldane 1937), and its tail is taken from the chi-square that matches them.
import { at, dot } from "../../math/arrays";
import { chiSquareSigma } from "../../math/special";
import { Series } from "../series";

/** A matched chi-square has a least value, and a statistic can fall below it. */
const LEAST_SIGMA: f64 = -8;

/** Sums run over the cells, of 1/e and 1/e^2 for expected counts e. */
function matchedSigma(statistic: f64, cells: f64, fitted: f64, total: f64, inverses: f64, squares: f64): f64 {
  const degrees = cells - fitted;
  const share = degrees / (cells - 1);
  const variance = 2 * (cells - 1) + inverses - (cells * cells + 2 * cells - 2) / total;
  const third =
    8 * (cells - 1) +
    22 * inverses +
    squares -
    (18 * cells * cells + 36 * cells - 32 + (3 * cells + 22) * inverses) / total +
    (2 * (cells * (cells * (cells + 9) + 14) - 12)) / (total * total);
  if (!(degrees > 0 && total > 1.5 && variance > 0 && third > 0)) return 0;
  const matched = (8 * share * variance * variance * variance) / (third * third);
  return max(LEAST_SIGMA, chiSquareSigma(matched + ((statistic - degrees) * 4 * variance) / third, matched));
}

/**
 * The misfit of the values in `model`, with `fitted` parameters, in sigma; 0 where the counts are too few to tell.
 * Bins that expect far less than the rest are pooled with the next, or one stray count in them would rule the sum.
 */
export function pearsonSigma(block: usize, model: usize, fitted: i32): f64 {
  const series = changetype<Series>(block);
  const total = dot(series.variance, model, series.bins);
  const least = min(1, total / f64(2 * series.bins));
  let left = total;
  let statistic: f64 = 0;
  let cells: f64 = 0;
  let inverses: f64 = 0;
  let squares: f64 = 0;
  let variance: f64 = 0;
  let residual: f64 = 0;
  for (let bin = 0; bin < series.bins; bin++) {
    const own = at(series.variance, bin) * at(model, bin);
    variance += own;
    left -= own;
    residual += at(series.observed, bin) - at(series.expected, bin) - at(series.variance, bin) * (at(model, bin) - 1);
    if (bin < series.bins - 1 && (variance < least || left < least)) continue;
    const inverse = 1 / variance;
    statistic += residual * residual * inverse;
    cells += 1;
    inverses += inverse;
    squares += inverse * inverse;
    variance = 0;
    residual = 0;
  }
  return matchedSigma(statistic, cells, f64(fitted), total, inverses, squares);
}
