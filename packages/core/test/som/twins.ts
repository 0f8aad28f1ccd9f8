// Plain scalar versions of the map's kernels, and the data that the tests share.
import { Random } from "../../src/index.ts";
import { factorsOf } from "../../src/som/frame.ts";

const { fround } = Math;

export const range = (count) => Array.from({ length: count }, (_, index) => index);
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const rowsOf = (values, columns) =>
  range(values.length / columns).map((row) => [...values.subarray(row * columns, (row + 1) * columns)]);

/** Rows around `clusters` centres, row `r` in cluster `r % clusters`. */
export function blobs(rows, columns, { clusters = 3, spread = 4, seed = 1 } = {}) {
  const random = new Random(seed);
  const centres = range(clusters).map(() => range(columns).map(() => random.normal(0, spread)));
  return range(rows).map((row) => centres[row % clusters].map((centre) => random.normal(centre)));
}

export async function rejection(promise) {
  return promise.then(
    () => "resolved",
    (error) => `${error.code}: ${error.message}`,
  );
}

export function largestGap(first, second) {
  if (first.length !== second.length) return Number.POSITIVE_INFINITY;
  return range(first.length).reduce((most, index) => Math.max(most, Math.abs(first[index] - second[index])), 0);
}

/** The f32 values that the kernels see. */
export function inFrame(frame, rows) {
  const factors = factorsOf(frame);
  return rows.map((row) => row.map((value, column) => fround((value - frame.centres[column]) * factors[column])));
}

/** Brute force in f32, summed in the kernels' order: the two best units of a row. */
export function bestTwo(row, units) {
  let [best, second, lowest, next] = [-1, -1, Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  if (row.every(Number.isNaN)) return [best, second];
  for (let unit = 0; unit < units.length; unit++) {
    const lanes = [0, 0, 0, 0];
    for (let column = 0; column < row.length; column++) {
      const step = fround(row[column] - units[unit][column]) || 0;
      lanes[column % 4] = fround(lanes[column % 4] + fround(step * step));
    }
    const distance = fround(fround(lanes[0] + lanes[2]) + fround(lanes[1] + lanes[3]));
    if (distance < lowest) [second, next, best, lowest] = [best, lowest, unit, distance];
    else if (distance < next) [second, next] = [unit, distance];
  }
  return [best, second];
}

/** In f64, over the columns that the row has. */
export function distance(metric, row, unit) {
  const present = range(row.length).filter((column) => !Number.isNaN(row[column]));
  const over = (term) => sum(present.map((column) => term(row[column], unit[column])));
  const stretch = row.length / present.length;
  if (metric === "manhattan") return stretch * over((x, w) => Math.abs(x - w));
  if (metric === "cosine") return 1 - over((x, w) => x * w) / Math.sqrt(over((x) => x * x) * over((_, w) => w * w));
  return Math.sqrt(stretch * over((x, w) => (x - w) ** 2));
}

export function nearest(metric, row, units) {
  const distances = units.map((unit) => distance(metric, row, unit));
  return distances.indexOf(Math.min(...distances));
}

export function gridDistance({ positions, periods }, first, second) {
  const gaps = range(3).map((axis) => Math.abs(positions[first][axis] - positions[second][axis]));
  return Math.hypot(...gaps.map((gap, axis) => Math.min(gap, periods[axis] - gap)));
}

export function share(grid, first, second, sigma, neighborhood) {
  const apart = gridDistance(grid, first, second);
  return neighborhood === "bubble" ? Number(apart <= sigma + 1e-9) : Math.exp(-(apart ** 2) / (2 * sigma ** 2));
}

export function batchEpoch(rows, units, grid, sigma, { neighborhood, metric } = {}) {
  const cells = rows.map((row) => nearest(metric, row, units));
  return units.map((weights, unit) => {
    const shares = cells.map((cell) => (cell < 0 ? 0 : share(grid, unit, cell, sigma, neighborhood)));
    return weights.map((old, column) => {
      const present = range(rows.length).filter((row) => !Number.isNaN(rows[row][column]));
      const total = sum(present.map((row) => shares[row]));
      return total > 0 ? sum(present.map((row) => shares[row] * rows[row][column])) / total : old;
    });
  });
}

export function normalised(row) {
  const length = Math.sqrt(sum(row.map((value) => value * value || 0)));
  return row.map((value) => value / length);
}

export function onlineStep(row, units, grid, sigma, rate, { neighborhood, metric }) {
  const cell = nearest(metric, row, units);
  return units.map((weights, unit) => {
    const pull = rate * share(grid, unit, cell, sigma, neighborhood);
    const moved = weights.map((weight, column) => weight + pull * (row[column] - weight || 0));
    return metric === "cosine" ? normalised(moved) : moved;
  });
}
