import type { LightCurve } from "./light-curve.ts";
import { median } from "./quantile.ts";

/** Live seconds in all. */
export function totalExposure({ exposure }: LightCurve): number {
  let total = 0;
  for (let bin = 0; bin < exposure.length; bin++) total += exposure[bin];
  return total;
}

/** The exposure-weighted mean, in the curve's unit. */
export function meanRate(curve: LightCurve): number {
  const { rate, exposure } = curve;
  let total = 0;
  for (let bin = 0; bin < rate.length; bin++) total += rate[bin] * exposure[bin];
  return total / totalExposure(curve);
}

/** Seconds from the start of the first bin to the end of the last. */
export function spanSeconds({ time, width }: Pick<LightCurve, "time" | "width">): number {
  const last = time.length - 1;
  return time[last] - time[0] + (width[0] + width[last]) / 2;
}

/** The median bin width, in seconds. */
export function binSeconds({ width }: Pick<LightCurve, "width">): number {
  return median(width);
}
