import { log } from "@flarescope/wasm";
import { curveHeap } from "@flarescope/wasm/curve";
import { errorInflation, estimateOf, LEAST_LEVEL, type Solution, solve } from "../fit/solve.ts";
import { binFrom, type Estimate, type Series } from "../series.ts";

export const PROFILE_MODELS = { gaussian: "peak", skewed: "skewedPeak", tailed: "tailedPeak" } as const;
export type Profile = keyof typeof PROFILE_MODELS;

/** A fit of quiescent (1 + amplitude exp(-4 ln2 (t - peak)^2 / width^2)) to the bins around one eruption. */
export interface Peak {
  /** A `skewed` peak has a width for each side, and a `tailed` one also decays exponentially. */
  readonly profile: Profile;
  readonly peakSeconds: Estimate;
  /** From half height to the peak: half the width, for a `gaussian`. */
  readonly riseSeconds: number;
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
  readonly gain: number;
  /** The log of decay time over rise time. It is 0, and has no error, for a `gaussian`. */
  readonly logAsymmetry: Estimate;
  /** Fits another profile to the same bins, starting from this one. */
  refit(profile: Profile): PeakFit;
}

function ratioOf(top: Estimate, bottom: Estimate): Estimate {
  const value = top.value / bottom.value;
  const spread = value * bottom.error;
  return { value, error: Math.sqrt(top.error * top.error + spread * spread) / bottom.value };
}

function toPeak(profile: Profile, solution: Solution, inflation: number, { gross, noise }: Series): Peak {
  const quiescent = estimateOf(solution, 0, inflation, gross, -noise.offset);
  const height = estimateOf(solution, 1, inflation, gross);
  const [rise, decay] = [3, solution.values.length - 1].map((index) => estimateOf(solution, index, inflation));
  return {
    profile,
    peakSeconds: estimateOf(solution, 2, inflation),
    riseSeconds: rise.value / 2,
    // A side that is too fast to resolve has no error.
    widthSeconds: {
      value: (rise.value + decay.value) / 2,
      error: ((rise.error || decay.error) + (decay.error || rise.error)) / 2,
    },
    quiescent,
    height,
    amplitude:
      quiescent.value > quiescent.error ? ratioOf(height, quiescent) : { value: Number.NaN, error: Number.NaN },
  };
}

/**
 * The two widths trade against each other through the peak time, so their errors add. A rise too fast to resolve has
 * no error; but once the profile gains clearly on a Gaussian, that gain says how sure the asymmetry is.
 */
function logAsymmetryOf({ values, errors }: Solution, gainOnGaussian: number, inflation: number): Estimate {
  const [, , , rise, decay = rise] = values;
  const value = log(decay / rise);
  const error = gainOnGaussian > 4 ? Math.abs(value) / Math.sqrt(gainOnGaussian) : errors[3] / rise + errors[4] / decay;
  return { value, error: inflation * error };
}

/** The `gaussian` fit. Undefined where there is nothing to fit. */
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
  const values = [level, guess.height / gross, peakSeconds, widthSeconds];
  const gaussian = solve(series, { model: "peak", values, ...bounds });
  const saturatedGain = curveHeap().kernels.saturatedGain(block, from, to);
  const describe = (profile: Profile, solution: Solution): PeakFit => {
    const inflation = errorInflation(solution, saturatedGain, to - from);
    const [quiet, height, centre, rise, decay = rise] = solution.values;
    // To follow an exponential, a Gaussian decay starts too early and too low, and a fit from there can stick.
    const shift = profile === "skewed" ? decay / 10 : 0;
    const start = [quiet, height, centre + shift, rise + 2 * shift, decay - 3 * shift];
    return {
      peak: toPeak(profile, solution, inflation, series),
      gain: solution.gain,
      logAsymmetry: logAsymmetryOf(solution, solution.gain - gaussian.gain, inflation),
      refit: (other) => describe(other, solve(series, { model: PROFILE_MODELS[other], values: start, ...bounds })),
    };
  };
  return describe("gaussian", gaussian);
}
