import type { EnergyDependence, Estimate } from "@flarescope/lightcurve";

const TREND_SIGMA = 2;
/** The `energy_trend` of eruptions that were measured in two bands or more, and look alike in them. */
export const NO_TREND = "none";
export const QPE_TREND = ["stronger", "earlier", "shorter"];

function direction({ value, error }: Estimate, rising: string, falling: string): string[] {
  return Math.abs(value) > TREND_SIGMA * error ? [value > 0 ? rising : falling] : [];
}

/** In words, how eruptions change towards higher energy. "" without bands. */
export function energyTrend(energy?: EnergyDependence): string {
  if (!energy) return "";
  const changes = [
    ...direction(energy.amplitude, "stronger", "weaker"),
    ...direction(energy.delaySeconds, "later", "earlier"),
    ...direction(energy.width, "longer", "shorter"),
  ];
  return changes.join(", ") || NO_TREND;
}
