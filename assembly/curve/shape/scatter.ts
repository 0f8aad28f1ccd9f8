import { at, lesser, put, sum } from "../../math/arrays";
import { between, cellsOf, gridLevel, offsetOf, totalsOf, weightsOf } from "./grid";

/** A sum of `terms` squared standard scores, in standard deviations from its mean. */
function excessSigma(statistic: f64, terms: f64): f64 {
  return terms > 0 ? (statistic - terms) / Math.sqrt(2 * terms) : NaN;
}

/**
 * Averages a grid over boxes of `length` cells, and writes six values: the significance and the rms of their scatter
 * beyond the noise; the same two for the steps between neighbours; their skewness; and the rate of the lowest box that
 * is at least half as well exposed as the mean.
 */
export function boxScatter(grid: usize, length: i32, measured: usize): void {
  const cells = cellsOf(grid);
  const whole = at(weightsOf(grid), cells);
  const mean = at(totalsOf(grid), cells) / whole;
  const gross = gridLevel(grid) + offsetOf(grid);
  const totals = totalsOf(grid);
  let boxes: f64 = 0;
  let squares: f64 = 0;
  let cubes: f64 = 0;
  let steps: f64 = 0;
  let stepSquares: f64 = 0;
  let stepWeight: f64 = 0;
  let lastWeight: f64 = 0;
  let lastOffset: f64 = 0;
  let lowest = mean;
  for (let from = 0; from < cells; from += length) {
    const to = min(cells, from + length);
    const weight = between(weightsOf(grid), from, to);
    if (weight <= 0) continue;
    const offset = between(totals, from, to) / weight - mean;
    boxes++;
    squares += weight * offset * offset;
    cubes += weight * offset * offset * offset;
    if (2 * weight * f64(cells) >= whole * f64(length)) lowest = lesser(lowest, mean + offset);
    if (lastWeight > 0) {
      const joint = (weight * lastWeight) / (weight + lastWeight);
      steps++;
      stepSquares += joint * (offset - lastOffset) * (offset - lastOffset);
      stepWeight += joint;
    }
    lastWeight = weight;
    lastOffset = offset;
  }
  const variance = squares / whole;
  put(measured, 0, excessSigma(squares / gross, boxes - 1));
  put(measured, 1, Math.sqrt(max(0, squares - gross * (boxes - 1)) / whole));
  put(measured, 2, excessSigma(stepSquares / gross, steps));
  put(measured, 3, Math.sqrt(max(0, stepSquares - gross * steps) / (2 * stepWeight)));
  put(measured, 4, variance * whole > 1e-9 * gross ? cubes / (squares * Math.sqrt(variance)) : NaN);
  put(measured, 5, lowest);
}

/** Pearson's coefficient. NaN if either series is constant. */
export function correlation(first: usize, second: usize, count: i32): f64 {
  const firstMean = sum(first, count) / f64(count);
  const secondMean = sum(second, count) / f64(count);
  let products: f64 = 0;
  let firstSquares: f64 = 0;
  let secondSquares: f64 = 0;
  for (let index = 0; index < count; index++) {
    const one = at(first, index) - firstMean;
    const other = at(second, index) - secondMean;
    products += one * other;
    firstSquares += one * one;
    secondSquares += other * other;
  }
  const rounding = 1e-20 * f64(count);
  const varies = firstSquares > rounding * firstMean * firstMean && secondSquares > rounding * secondMean * secondMean;
  return varies ? products / (Math.sqrt(firstSquares) * Math.sqrt(secondSquares)) : NaN;
}
