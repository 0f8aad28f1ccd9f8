import { log } from "@flarescope/wasm";
import { curveHeap } from "@flarescope/wasm/curve";
import { errorInflation, estimateOf, LEAST_LEVEL, type Solution, solve } from "../fit/solve.ts";
import { binFrom, type Estimate, type Series } from "../series.ts";

/** A fit of quiescent (1 + amplitude exp(-4 ln2 (t - peak)^2 / width^2)) to the bins around one eruption. */
export interface Peak {
  readonly peakSeconds: Estimate;
  /** The full width at half maximum, never below that of a bin. */
  readonly widthSeconds: Estimate;
  /** The rate around the eruption. */
  readonly quiescent: Estimate;
  /** The rate of the peak above that. */
  readonly height: Estimate;
  /** Height over quiescent rate. NaN where that rate is not seen to be above 0. */
  readonly amplitude: Estimate;
}

/** Where to fit, in seconds, and where to start from. */
export interface Guess {
  readonly start: number;
  readonly end: number;
  readonly peakSeconds: number;
  readonly widthSeconds: number;
  readonly quiescent: number;
  readonly height: number;
}

export interface PeakFit {
  readonly peak: Peak;
  /** Fits each side its own width, and gives the log of decay time over rise time. */
  logAsymmetry(): Estimate;
}

function ratioOf(top: Estimate, bottom: Estimate): Estimate {
  const value = top.value / bottom.value;
  const spread = value * bottom.error;
  return { value, error: Math.sqrt(top.error * top.error + spread * spread) / bottom.value };
}

function toPeak(solution: Solution, inflation: number, { gross, noise }: Series): Peak {
  const quiescent = estimateOf(solution, 0, inflation, gross, -noise.offset);
  const height = estimateOf(solution, 1, inflation, gross);
  return {
    peakSeconds: estimateOf(solution, 2, inflation),
    widthSeconds: estimateOf(solution, 3, inflation),
    quiescent,
    height,
    amplitude:
      quiescent.value > quiescent.error ? ratioOf(height, quiescent) : { value: Number.NaN, error: Number.NaN },
  };
}

/** Undefined where there is nothing to fit. */
export function fitPeak(series: Series, guess: Guess): PeakFit | undefined {
  const { noise, gross, block } = series;
  const [from, to] = [binFrom(noise.time, guess.start), binFrom(noise.time, guess.end)];
  if (gross === 0 || to - from < 3) return undefined;
  const narrowest = noise.width[Math.min(to - 1, binFrom(noise.time, guess.peakSeconds))];
  const widest = Math.max(narrowest, guess.end - guess.start);
  const { peakSeconds, widthSeconds } = guess;
  const unbounded = Number.POSITIVE_INFINITY;
  const bounds = {
    from,
    to,
    lower: [LEAST_LEVEL, 0, Math.max(noise.time[from], peakSeconds - widthSeconds), narrowest, narrowest],
    upper: [unbounded, unbounded, Math.min(noise.time[to - 1], peakSeconds + widthSeconds), widest, 2 * widest],
  };
  const level = Math.max(0.01, (guess.quiescent + noise.offset) / gross);
  const even = solve(series, {
    model: "peak",
    values: [level, guess.height / gross, peakSeconds, widthSeconds],
    ...bounds,
  });
  const saturatedGain = curveHeap().kernels.saturatedGain(block, from, to);
  return {
    peak: toPeak(even, errorInflation(even, saturatedGain, to - from), series),
    logAsymmetry() {
      const skewed = solve(series, { model: "skewedPeak", values: [...even.values, even.values[3]], ...bounds });
      const [, , , rise, decay] = skewed.values;
      const value = log(decay / rise);
      const inflation = errorInflation(skewed, saturatedGain, to - from);
      // The two widths trade against each other through the peak time, so their errors add. A rise too fast to
      // resolve has no error, and the likelihood ratio then says how sure the asymmetry is.
      const added = skewed.errors[3] / rise + skewed.errors[4] / decay;
      const byLikelihood = Math.abs(value) / Math.sqrt(Math.max(0, skewed.gain - even.gain));
      return { value, error: inflation * (skewed.gain - even.gain > 4 ? byLikelihood : added) };
    },
  };
}
