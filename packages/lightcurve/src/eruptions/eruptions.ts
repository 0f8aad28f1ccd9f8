import { exp } from "@flarescope/wasm";
import { evaluateShape } from "../fit/solve.ts";
import type { LightCurve } from "../light-curve.ts";
import { type Noise, noiseModel } from "../noise.ts";
import { binEnd, binStart, type Estimate, type Series, withSeries } from "../series.ts";
import { averageOf } from "./average.ts";
import { type BandEruptions, type EnergyDependence, energyDependence, measureBand } from "./energy.ts";
import { findCandidates } from "./find.ts";
import { fitPeak, type Guess, type Peak, type PeakFit, PROFILE_MODELS } from "./peak.ts";
import { meanRecurrence } from "./recurrence.ts";

/** `fast-rise` decays over 1.5 times slower than it rises, at 3 sigma. `unclear` is too faint or too narrow to say. */
export type EruptionShape = "symmetric" | "fast-rise" | "slow-rise" | "unclear";

export interface Eruption extends Peak {
  /** Of its brighter half against the quiet level, not allowing for the search. */
  readonly sigma: number;
  /** False if it is still above half its height at an end of the curve. */
  readonly whole: boolean;
  /** Decay time over rise time, from a fit with one width for each side. */
  readonly asymmetry: Estimate;
  readonly shape: EruptionShape;
}

/** A number that is undefined for the curve is NaN. */
export interface Eruptions {
  /** In time order. One cut by an end of the curve is listed only beside a whole one. */
  readonly eruptions: readonly Eruption[];
  /** The rate between eruptions; with none, the curve's mean rate. */
  readonly quiescentRate: number;
  /** The mean FWHM of the whole eruptions. */
  readonly widthSeconds: number;
  /** The mean time from one peak to the next. */
  readonly recurrenceSeconds: number;
  /** Width over recurrence time. */
  readonly dutyCycle: number;
  /** Of all the whole eruptions together. */
  readonly shape: EruptionShape;
  /** Empty without eruptions. */
  readonly bands: readonly BandEruptions[];
  readonly energy?: EnergyDependence;
}

/** An eruption is fitted out to this many of its widths, or halfway to its neighbour. */
const REACH = 8;
/** The log of 1.5. */
const LOPSIDED = 0.405;
/** Beyond this log asymmetry, one Gaussian misplaces the peak. */
const FAR_FROM_GAUSSIAN = Math.LN2;

function shapeOf({ value, error }: Estimate): EruptionShape {
  if (Math.abs(value) > Math.max(LOPSIDED, 3 * error)) return value > 0 ? "fast-rise" : "slow-rise";
  return Math.abs(value) <= LOPSIDED && error < LOPSIDED ? "symmetric" : "unclear";
}

/** One profile for the whole train, or its intervals would mix two kinds of peak time. */
function choosePeaks(fits: { gaussian: PeakFit; skewed: PeakFit }[], { value, error }: Estimate): PeakFit[] {
  if (!(Math.abs(value) > Math.max(FAR_FROM_GAUSSIAN, 3 * error))) return fits.map(({ gaussian }) => gaussian);
  const skewed = fits.map((fit) => fit.skewed);
  const tailed = skewed.map((fit) => fit.refit("tailed"));
  return tailed.reduce((lead, { gain }, index) => lead + gain - skewed[index].gain, 0) > 0 ? tailed : skewed;
}

function fitCandidates(series: Series) {
  const { noise, bins } = series;
  const { level, candidates } = findCandidates(series);
  const fitted = candidates.flatMap(({ from, to, height, sigma, turns }, index) => {
    const [rise, fall] = [binStart(noise, from), binEnd(noise, to - 1)];
    const [before, after] = [candidates[index - 1], candidates[index + 1]];
    // Sparse sampling must still leave some quiet bins within reach.
    const earliest = Math.min(rise - REACH * (fall - rise), binStart(noise, Math.max(0, from - REACH)));
    const latest = Math.max(fall + REACH * (fall - rise), binEnd(noise, Math.min(bins, to + REACH) - 1));
    const guess: Guess = {
      start: Math.max(earliest, before ? (binEnd(noise, before.to - 1) + rise) / 2 : binStart(noise, 0)),
      end: Math.min(latest, after ? (binStart(noise, after.from) + fall) / 2 : binEnd(noise, bins - 1)),
      peakSeconds: (rise + fall) / 2,
      widthSeconds: fall - rise,
      quiescent: level,
      height,
    };
    const fit = fitPeak(series, guess);
    if (!fit || !(fit.peak.height.value > 0)) return [];
    const [centre, half] = [fit.peak.peakSeconds.value, fit.peak.widthSeconds.value / 2];
    const whole = turns && (from > 0 || centre - half > rise) && (to < bins || centre + half < fall);
    const fittedGuess = { ...guess, peakSeconds: centre, widthSeconds: 2 * half };
    return [{ gaussian: fit, skewed: fit.refit("skewed"), guess: fittedGuess, sigma, whole }];
  });
  const together = averageOf(fitted.filter(({ whole }) => whole).map(({ skewed }) => skewed.logAsymmetry));
  const peaks = choosePeaks(fitted, together);
  return {
    level,
    shape: shapeOf(together),
    fitted: fitted.map(({ skewed, guess, sigma, whole }, index) => {
      return { peak: peaks[index].peak, logAsymmetry: skewed.logAsymmetry, guess, sigma, whole };
    }),
  };
}

/** Finds the peaks that stand clear of a quiet level, on the curve's own bins, and fits each. Pass `noise` if you have it. */
export function measureEruptions(curve: LightCurve, noise: Noise = noiseModel(curve)): Eruptions {
  const { level, shape, fitted } = withSeries(noise, fitCandidates);
  const whole = fitted.filter((fit) => fit.whole);
  if (whole.length === 0) {
    const none = { widthSeconds: Number.NaN, recurrenceSeconds: Number.NaN, dutyCycle: Number.NaN };
    return { eruptions: [], quiescentRate: noise.level, ...none, shape: "unclear", bands: [] };
  }
  const eruptions = fitted.map(({ peak, sigma, whole, logAsymmetry }): Eruption => {
    const ratio = exp(logAsymmetry.value);
    const shape = whole ? shapeOf(logAsymmetry) : "unclear";
    return { ...peak, sigma, whole, asymmetry: { value: ratio, error: ratio * logAsymmetry.error }, shape };
  });
  const widthSeconds = whole.reduce((sum, { peak }) => sum + peak.widthSeconds.value, 0) / whole.length;
  // A cut eruption may have peaked outside the curve.
  const timed = fitted.filter((fit) => fit.whole || fit.peak.peakSeconds.error > 0);
  const peaks = timed.map(({ peak }) => peak.peakSeconds.value);
  const recurrenceSeconds = meanRecurrence(noise, peaks, widthSeconds);
  const quiescent = averageOf(eruptions.map((eruption) => eruption.quiescent)).value;
  const guesses = whole.map(({ guess }) => guess);
  const bands = curve.bands?.map((band) => measureBand(curve, band, guesses, noise.level)) ?? [];
  const energy = energyDependence(curve.bands ?? [], bands);
  return {
    eruptions,
    quiescentRate: Number.isNaN(quiescent) ? level : quiescent,
    widthSeconds,
    recurrenceSeconds,
    dutyCycle: widthSeconds / recurrenceSeconds,
    shape,
    bands,
    ...(energy && { energy }),
  };
}

/** The rates of the fitted eruptions on their quiescent rate, at these times in seconds. */
export function evaluateEruptions({ eruptions, quiescentRate }: Eruptions, seconds: ArrayLike<number>): Float64Array {
  const rates = new Float64Array(seconds.length).fill(quiescentRate);
  for (const { profile, quiescent, height, peakSeconds, riseSeconds, widthSeconds } of eruptions) {
    const sides = [2 * riseSeconds, 2 * (widthSeconds.value - riseSeconds)];
    const values = [0, quiescent.value + height.value - quiescentRate, peakSeconds.value, ...sides];
    for (const [index, rate] of evaluateShape({ model: PROFILE_MODELS[profile], values }, seconds).entries())
      rates[index] += rate;
  }
  return rates;
}
