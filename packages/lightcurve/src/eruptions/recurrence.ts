import type { Noise } from "../noise.ts";
import { quantile } from "../quantile.ts";
import { binEnd, binFrom, binStart } from "../series.ts";

/** Over more cycles than this, their number cannot be told. */
const MOST_HIDDEN_CYCLES = 5;

function longestGap(noise: Noise, start: number, end: number): number {
  let longest = 0;
  for (let bin = binFrom(noise.time, start) + 1; noise.time[bin] < end; bin++) {
    longest = Math.max(longest, binStart(noise, bin) - binEnd(noise, bin - 1));
  }
  return longest;
}

/** The mean time between peaks. An interval with a gap that could hide an eruption counts as the cycles that fit it. */
export function meanRecurrence(noise: Noise, peaks: readonly number[], widthSeconds: number): number {
  const intervals = Float64Array.from(peaks.slice(1), (peak, index) => peak - peaks[index]);
  const watched = (index: number) => longestGap(noise, peaks[index], peaks[index + 1]) < widthSeconds;
  const sure = intervals.filter((_, index) => watched(index));
  const usual = sure.length > 0 ? quantile(sure, 0.5) : quantile(intervals, 0);
  let [seconds, cycles] = [0, 0];
  for (const [index, interval] of intervals.entries()) {
    const count = watched(index) ? 1 : Math.max(1, Math.round(interval / usual));
    if (count > MOST_HIDDEN_CYCLES) continue;
    seconds += interval;
    cycles += count;
  }
  return seconds / cycles;
}
