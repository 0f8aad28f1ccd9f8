import { type LightCurve, measureEruptions, measureVariability, type Noise, sumOf } from "@flarescope/lightcurve";
import { withoutDither } from "./dither.ts";
import type { Flag } from "./flags.ts";
import { onJudgingBins } from "./judging-bins.ts";
import { excessChiSquare, fitTemplate } from "./template-fit.ts";

/** A cause explains a curve when taking it out leaves less than this share of the excess variance. */
const LEFT_SHARE = 0.5;
const TRACKING_SIGMA = 4;
const EVENT_GAIN = 50;
const EVENT_SHARE = 0.25;
/**
 * A wrong correction cannot move the rate by much more than the thing corrected for. Steeper slopes come from the
 * source itself: its light in the background region, or the dead time that it causes.
 */
const STEEPEST_SLOPE = 2;

/** What the model and the eruption search made of a curve. */
export interface Verdict {
  readonly class: string;
  readonly eruptions: number;
}

/** The curve, on judging bins, less the part that follows `template`: a rate for each of the curve's own bins. */
function withoutTemplate(noise: Noise, judged: Noise, template: Float64Array): Noise | undefined {
  const pattern = onJudgingBins({ ...noise, rate: template }).rate;
  const { slope, sigma, templateMean } = fitTemplate(judged, pattern);
  if (!(Math.abs(sigma) >= TRACKING_SIGMA)) return undefined;
  const allowed = Math.max(-STEEPEST_SLOPE, Math.min(STEEPEST_SLOPE, slope));
  const rate = judged.rate.map((value, bin) =>
    Math.max(-noise.offset, value - allowed * (pattern[bin] - templateMean)),
  );
  return { ...judged, rate };
}

/** The rates that a steady source would show if its live time were left uncorrected, or corrected twice. */
function liveTimeTemplates({ exposure, width, level }: Noise): Float64Array[] {
  const live = new Float64Array(exposure.length);
  let varies = false;
  for (let bin = 0; bin < live.length; bin++) {
    live[bin] = exposure[bin] / width[bin];
    varies ||= live[bin] !== live[0];
  }
  if (!varies) return [];
  const mean = sumOf(live) / live.length;
  const [uncorrected, overcorrected] = [new Float64Array(live.length), new Float64Array(live.length)];
  for (let bin = 0; bin < live.length; bin++) {
    uncorrected[bin] = (level * live[bin]) / mean;
    overcorrected[bin] = (level * mean) / live[bin];
  }
  return [uncorrected, overcorrected];
}

/** The measuring functions take a curve beside its noise, for its bins and bands alone. */
function curveOf({ time, width, exposure, rate }: Noise): LightCurve {
  return { time, width, exposure, rate, origin: {} };
}

/** Whether a flare or an eclipse is left, that was a fair part of the curve's `excess` before the correction. */
function holdsEvent(corrected: Noise, excess: number): boolean {
  const { model, gain } = measureVariability(curveOf(corrected), corrected).bestFit;
  return (model === "flare" || model === "eclipse") && gain > Math.max(EVENT_GAIN, EVENT_SHARE * excess);
}

/** Flags for variability that the instrument made. Events that outlast the correction keep their curve unvetoed. */
export function instrumentFlags(curve: LightCurve, noise: Noise, verdict: Verdict): Flag[] {
  const judged = onJudgingBins(noise);
  const excess = excessChiSquare(judged);
  const needed = verdict.class === "qpe" ? 2 : verdict.class === "flare" ? 1 : Number.POSITIVE_INFINITY;

  function isExplained(corrected: Noise | undefined): boolean {
    if (!corrected || !(excessChiSquare(onJudgingBins(corrected)) < LEFT_SHARE * excess)) return false;
    return verdict.eruptions < needed || measureEruptions(curveOf(corrected), corrected).eruptions.length < needed;
  }
  const tracks = (template: Float64Array) => isExplained(withoutTemplate(noise, judged, template));

  const flags: Flag[] = [];
  if (curve.background && tracks(curve.background)) flags.push("tracks_background");
  if (liveTimeTemplates(noise).some(tracks)) flags.push("tracks_exposure");

  const { mission } = curve.origin;
  const undithered = (mission ?? "CHANDRA") === "CHANDRA" ? withoutDither(noise) : undefined;
  if (!undithered) return flags;
  const blamed = verdict.class === "artefact" || isExplained(undithered);
  if (blamed && (verdict.class === "qpe" || !holdsEvent(undithered, excess))) flags.push("dither");
  // With the mission unknown, a period that explains nothing may as well be a harmonic of the source's own.
  else if (blamed || mission) flags.push("dither_present");
  return flags;
}
