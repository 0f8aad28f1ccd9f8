import { COSINE, normalise } from "./distance";
import { searchRow } from "./exhaustive";
import { Job } from "./job";
import { fillNeighbourhood, Layout } from "./neighbourhood";

/** Beyond this many sigmas a unit would move by under 4 millionths of the winner's step. */
const REACH: f32 = 5;

function pull(weights: usize, values: v128, present: v128, pulls: v128): void {
  const old = v128.load(weights);
  v128.store(weights, f32x4.add(old, f32x4.mul(pulls, v128.and(f32x4.sub(values, old), present))));
}

/** Moves units towards a row, four at a time. */
function pullUnits(job: Job, row: usize, rate: f32, shares: usize): void {
  const rowBytes = job.rowBytes;
  const end = shares + usize(job.unitCount) * 4;
  for (let first = job.weights; shares < end; shares += 16, first += 4 * rowBytes) {
    if (!v128.any_true(v128.load(shares))) continue;
    const pulls = f32x4.mul(f32x4.splat(rate), v128.load(shares));
    const pulls0 = v128.shuffle<f32>(pulls, pulls, 0, 0, 0, 0);
    const pulls1 = v128.shuffle<f32>(pulls, pulls, 1, 1, 1, 1);
    const pulls2 = v128.shuffle<f32>(pulls, pulls, 2, 2, 2, 2);
    const pulls3 = v128.shuffle<f32>(pulls, pulls, 3, 3, 3, 3);
    for (let at = row, weights = first; at < row + rowBytes; at += 16, weights += 16) {
      const values = v128.load(at);
      const present = f32x4.eq(values, values);
      inline.always(pull(weights, values, present, pulls0));
      inline.always(pull(weights + rowBytes, values, present, pulls1));
      inline.always(pull(weights + 2 * rowBytes, values, present, pulls2));
      inline.always(pull(weights + 3 * rowBytes, values, present, pulls3));
    }
    if (job.metric !== COSINE) continue;
    for (let unit: usize = 0; unit < 4; unit++) normalise(first + unit * rowBytes, rowBytes);
  }
}

/** Presents `count` rows, whose numbers are in `order`. After each, sigma and the rate shrink by their decays. */
export function presentRows(
  at: usize,
  layout: usize,
  order: usize,
  count: i32,
  sigma: f64,
  sigmaDecay: f64,
  rate: f64,
  rateDecay: f64,
  scratch: usize,
): void {
  const job = changetype<Job>(at);
  for (let step: usize = 0; step < usize(count); step++, sigma *= sigmaDecay, rate *= rateDecay) {
    const row = load<i32>(order + step * 4);
    searchRow(job, row, false, scratch);
    const winner = load<i32>(job.cells + usize(row) * 4);
    if (winner < 0) continue;
    fillNeighbourhood(changetype<Layout>(layout), winner, f32(sigma), REACH, scratch);
    pullUnits(job, job.row(row), f32(rate), scratch);
  }
}
