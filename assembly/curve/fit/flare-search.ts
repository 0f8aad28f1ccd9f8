// A start for the flare fit. For one decay time, a backward recursion gives the matched filter at every onset in one
// pass; halving the decay time squares each bin's decay factor. So the search is n log n, on any sampling.
import { at, put } from "../../math/arrays";
import { expAll } from "../../math/vector";
import { excessGain, Series } from "../series";

/** Tries one decay time, and squares `decays`. Writes to `start` if it beats `best`, and gives the better gain. */
function tryDecay(series: Series, decays: usize, seconds: f64, best: f64, start: usize): f64 {
  const share = 1 / at(series.expectedBefore, series.bins);
  let signal: f64 = 0;
  let overlap: f64 = 0;
  let norm: f64 = 0;
  let bestSignal: f64 = 0;
  let bestVariance: f64 = 1;
  let bestOverlap: f64 = 0;
  let onset = -1;
  for (let bin = series.bins - 1; bin >= 0; bin--) {
    const decay = at(decays, bin);
    const square = decay > 1e-20 ? decay * decay : 0;
    const expected = at(series.expected, bin);
    put(decays, bin, square);
    signal = at(series.observed, bin) - expected + decay * signal;
    overlap = expected + decay * overlap;
    norm = expected + square * norm;
    const variance = norm - overlap * overlap * share;
    if (signal * abs(signal) * bestVariance > bestSignal * bestSignal * variance && variance > 1e-9 * norm) {
      bestSignal = signal;
      bestVariance = variance;
      bestOverlap = overlap;
      onset = bin;
    }
  }
  // The Gaussian score overrates a few counts in a short time, so decay times compete as Poisson stretches.
  const gain = onset < 0 ? 0 : excessGain(bestVariance, bestSignal);
  if (!(gain > best)) return best;
  const height = bestSignal / bestVariance;
  put(start, 0, max(0.05, 1 - height * bestOverlap * share));
  put(start, 1, height);
  put(start, 2, seconds);
  put(start, 3, at(series.time, onset) - 0.45 * at(series.width, onset));
  return gain;
}

/** Writes the flare model's four parameters to `start`, if any flare gains at all. `work` holds `bins + 1` values. */
export function searchFlare(block: usize, longest: f64, shortest: f64, work: usize, start: usize): bool {
  const series = changetype<Series>(block);
  const last = series.bins - 1;
  for (let bin = 0; bin < last; bin++) put(work, bin, (at(series.time, bin) - at(series.time, bin + 1)) / longest);
  put(work, last, 0);
  expAll(work, series.bins);
  let best: f64 = 0;
  for (let seconds = longest; seconds >= shortest; seconds /= 2) best = tryDecay(series, work, seconds, best, start);
  return best > 0;
}
