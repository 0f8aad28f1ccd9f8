import { COSINE, MANHATTAN } from "./distance";
import { Job } from "./job";

/** The distance that users see, from one that `measureUnits` gave. `unit` undoes the scaling of the rows. */
export function trueDistance(measured: f32, metric: i32, unit: f64): f64 {
  if (metric === COSINE) return f64(measured) / 2;
  return unit * (metric === MANHATTAN ? f64(measured) : Math.sqrt(measured));
}

/**
 * Writes the f64 true distances of some searched rows, counts them in the i32 `hits`, and adds to four f64 `sums`: the
 * rows placed, their distances, the squares of those, and the rows whose two best units share no edge.
 * `neighbours` holds six i32 for each unit, padded with -1.
 */
export function summariseRows(
  at: usize,
  first: i32,
  end: i32,
  unit: f64,
  neighbours: usize,
  distances: usize,
  hits: usize,
  sums: usize,
): void {
  const job = changetype<Job>(at);
  for (let row = usize(first); row < usize(end); row++) {
    const cell = load<i32>(job.cells + row * 4);
    const distance = trueDistance(load<f32>(job.distances + row * 4), job.metric, unit);
    store<f64>(distances + row * 8, distance);
    if (cell < 0) continue;
    store<i32>(hits + usize(cell) * 4, load<i32>(hits + usize(cell) * 4) + 1);
    const second = v128.load32_splat(job.secondCells + row * 4);
    const around = neighbours + usize(cell) * 24;
    const adjacent = v128.or(i32x4.eq(second, v128.load(around)), i32x4.eq(second, v128.load(around, 8)));
    store<f64>(sums, load<f64>(sums) + 1);
    store<f64>(sums, load<f64>(sums, 8) + distance, 8);
    store<f64>(sums, load<f64>(sums, 16) + distance * distance, 16);
    store<f64>(sums, load<f64>(sums, 24) + f64(i32(!v128.any_true(adjacent))), 24);
  }
}
