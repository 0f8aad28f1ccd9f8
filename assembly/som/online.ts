import { COSINE, normalise } from "./distance";
import { searchRow } from "./exhaustive";
import { Job } from "./job";
import { fillNeighbourhood, Layout } from "./neighbourhood";

/** Beyond this many sigmas a unit would move by under 4 millionths of the winner's step. */
const REACH: f32 = 5;

function pullUnits(job: Job, row: usize, rate: f32, shares: usize): void {
  const rowBytes = job.rowBytes;
  const unitCount = job.unitCount;
  for (let index = 0; index < unitCount; index++) {
    if (load<u32>(shares + usize(index) * 4) === 0) continue;
    const unit = job.unit(index);
    const pull = f32x4.splat(rate * load<f32>(shares + usize(index) * 4));
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const values = v128.load(row + at);
      const weights = v128.load(unit + at);
      const step = v128.and(f32x4.sub(values, weights), f32x4.eq(values, values));
      v128.store(unit + at, f32x4.add(weights, f32x4.mul(pull, step)));
    }
    if (job.metric === COSINE) normalise(unit, rowBytes);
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
