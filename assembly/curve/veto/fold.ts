import { at, put } from "../../math/arrays";

function phaseOf(time: f64, frequency: f64, phases: i32): i32 {
  const cycles = time * frequency;
  return min(phases - 1, i32((cycles - Math.floor(cycles)) * f64(phases)));
}

/**
 * Epoch folding. Cuts the period into `phases` equal parts, and writes to `means` the weighted mean rate of the part
 * that each bin lies in. `sums` is scratch for 2 x `phases` numbers.
 */
export function foldMeans(
  time: usize,
  rate: usize,
  weight: usize,
  count: i32,
  period: f64,
  phases: i32,
  sums: usize,
  means: usize,
): void {
  const start = at(time, 0);
  memory.fill(sums, 0, usize(phases) * 16);
  for (let bin = 0; bin < count; bin++) {
    const slot = 2 * phaseOf(at(time, bin) - start, 1 / period, phases);
    put(sums, slot, at(sums, slot) + at(rate, bin) * at(weight, bin));
    put(sums, slot + 1, at(sums, slot + 1) + at(weight, bin));
    put(means, bin, f64(slot));
  }
  for (let slot = 0; slot < 2 * phases; slot += 2) put(sums, slot, at(sums, slot) / at(sums, slot + 1));
  for (let bin = 0; bin < count; bin++) put(means, bin, at(sums, i32(at(means, bin))));
}
