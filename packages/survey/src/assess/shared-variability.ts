import { type LightCurve, type Noise, noiseModel } from "@flarescope/lightcurve";
import type { Flag } from "./flags.ts";
import { onJudgingBins } from "./judging-bins.ts";
import { type SkyPosition, separationArcsec } from "./sky-position.ts";
import { excessChiSquare, fitTemplate, sampleRate } from "./template-fit.ts";

/** One bright source can be detected several times, this far apart. */
const COPY_ARCSEC = 15;
/** A bright source's light reaches detections this far away, at a small share of its own rate. */
const HALO_ARCSEC = 120;
const HALO_SHARE = 1 / 3;
const IN_STEP_SIGMA = 4;
/** The share of another curve's variability that must have this curve's pattern. */
const IN_STEP_SHARE = 0.4;
const FEWEST_SHARERS = 2;
/** Among many flaring stars a few flare together by chance, so sharers must also be this share of those that vary. */
const SHARERS_OF_VARIABLE = 0.2;
/** A fault of the whole field shows best in its most variable curves, so only so many are asked. */
const MOST_WITNESSES = 32;
const SECONDS_PER_DAY = 86_400;

/** Curves less variable than this, in sigma, take no part. */
export const WITNESS_SIGMA = 1.5;
/** Curves at least this variable are judged. */
export const SUSPECT_SIGMA = 3;

/** A curve of an observation, reduced to what the comparison needs. */
export interface FieldMember extends SkyPosition {
  readonly object: string;
  readonly variabilitySigma: number;
  readonly epochMjd: number;
  readonly noise: Noise;
}

export function toFieldMember(curve: LightCurve, variabilitySigma: number): FieldMember {
  const { raDegrees = Number.NaN, decDegrees = Number.NaN, object = "" } = curve.origin;
  const noise = onJudgingBins(noiseModel(curve));
  return { raDegrees, decDegrees, object, variabilitySigma, epochMjd: curve.epochMjd ?? Number.NaN, noise };
}

/** Positions decide, or else names. Without either, two curves neither veto nor confirm each other. */
function relation(a: FieldMember, b: FieldMember): "copy" | "distinct" | "unknown" {
  const arcsec = separationArcsec(a, b);
  if (!Number.isNaN(arcsec)) return arcsec <= COPY_ARCSEC ? "copy" : "distinct";
  if (!a.object || !b.object) return "unknown";
  return a.object === b.object ? "copy" : "distinct";
}

/** One curve for each source. */
function distinctSources(members: FieldMember[]): FieldMember[] {
  const kept: FieldMember[] = [];
  for (const member of members) if (kept.every((other) => relation(member, other) === "distinct")) kept.push(member);
  return kept;
}

function judge(suspect: FieldMember, witnesses: FieldMember[], copies: FieldMember[]): Flag[] {
  const excess = excessChiSquare(suspect.noise);
  // The suspect's own noise blurs the pattern, and a blurred pattern can explain only this much of anything.
  const reliability = excess / (excess + suspect.noise.time.length - 1);

  /** How strongly another curve has the suspect's pattern, against the suspect itself: 0 if it does not have it. */
  function strength(other: FieldMember): number {
    const shift = (other.epochMjd - suspect.epochMjd) * SECONDS_PER_DAY || 0;
    const fit = fitTemplate(other.noise, sampleRate(suspect.noise, other.noise.time, shift));
    const inStep = fit.sigma >= IN_STEP_SIGMA && fit.gain >= IN_STEP_SHARE * reliability * fit.excess;
    return inStep ? fit.slope / reliability : 0;
  }
  const isHalo = (other: FieldMember) => separationArcsec(suspect, other) < HALO_ARCSEC && strength(other) < HALO_SHARE;

  const others = witnesses.filter((other) => relation(suspect, other) === "distinct");
  const sharers = distinctSources(others.filter((other) => strength(other) > 0 && !isHalo(other))).length;
  const variable = others.filter(({ variabilitySigma }) => variabilitySigma >= SUSPECT_SIGMA);
  const flags: Flag[] = [];
  if (sharers >= FEWEST_SHARERS && sharers >= SHARERS_OF_VARIABLE * distinctSources(variable).length) {
    flags.push("shared_variability");
  }
  if (copies.some((copy) => strength(copy) > 0)) flags.push("confirmed_by_copy");
  return flags;
}

/** The flags that each curve of one observation gets from the others. `members` come most variable first. */
export function compareField(members: readonly FieldMember[]): Flag[][] {
  const witnesses = members.slice(0, MOST_WITNESSES);
  // Copies lie side by side in this order, so a crowded field needs no comparison of all pairs.
  const key = ({ decDegrees }: FieldMember) => (Number.isNaN(decDegrees) ? -100 : decDegrees);
  const lined = members.toSorted((a, b) => key(a) - key(b) || +(a.object > b.object) - +(a.object < b.object));
  const places = new Map(lined.map((member, place) => [member, place]));
  return members.map((suspect) => {
    if (suspect.variabilitySigma < SUSPECT_SIGMA) return [];
    const place = places.get(suspect) as number;
    const beside = lined.slice(Math.max(0, place - MOST_WITNESSES), place + MOST_WITNESSES);
    const copies = beside.filter((other) => other !== suspect && relation(suspect, other) === "copy");
    return judge(suspect, witnesses, copies);
  });
}
