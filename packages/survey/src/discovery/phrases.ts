import { SCALED_PREFIX } from "./scaled.ts";
import { parseCompressed } from "./tails.ts";

type Phrases = readonly [pattern: RegExp, high: string, low?: string];

/** What a high or low value of a `variability` parameter says of a curve. Parameters that say the same share a phrase. */
const PHRASES: readonly Phrases[] = [
  [/^variability_sigma/, "highly significant", "weakly significant"],
  [/^(line|exponential)_gain/, "a steady rise or fall", "no overall trend"],
  [/^parabola_gain/, "one slow swing"],
  [/^flare_gain/, "a flare fits well"],
  [/^eclipse_gain/, "an eclipse fits well"],
  [/^misfit_sigma/, "no simple model fits", "one simple model is enough"],
  [/^(weighted_skewness|width_90_asymmetry)/, "peaks above a lower level", "drops below a higher level"],
  [/^weighted_kurtosis/, "brief excursions", "no brief excursions"],
  [/^(relative_|excess_variance)/, "large amplitude", "small amplitude"],
  [/^time_(above|below)/, "much time far from the mean", "little time far from the mean"],
  [/^time_near_median/, "a flat level most of the time"],
  [/^central_width/, "two levels, or a broad spread of rates", "most rates close together"],
  [/^von_neumann/, "rapid changes", "smooth changes"],
  [/^bayesian_blocks/, "many changes of level", "few changes of level"],
  [/^periodogram_sigma/, "much power at one timescale"],
];

/** Words for a column that is higher or lower than elsewhere. Undefined if that says nothing worth reading. */
export function phraseFor(column: string, higher: boolean): string | undefined {
  const known =
    column.startsWith(SCALED_PREFIX) && PHRASES.find(([pattern]) => pattern.test(column.slice(SCALED_PREFIX.length)));
  return known ? known[higher ? 1 : 2] : `${higher ? "high" : "low"} ${parseCompressed(column)?.source ?? column}`;
}
