import type { Estimate } from "../series.ts";

/** The mean by inverse variance, of the estimates that have an error. NaN if none has. */
export function averageOf(estimates: readonly Estimate[]): Estimate {
  let [total, precision] = [0, 0];
  for (const { value, error } of estimates) {
    if (!(error > 0 && Number.isFinite(value + error))) continue;
    total += value / (error * error);
    precision += 1 / (error * error);
  }
  return { value: total / precision, error: precision > 0 ? 1 / Math.sqrt(precision) : Number.NaN };
}

/** The slope of a weighted straight line through estimates at places `x`. NaN with under two. */
export function slopeOf(points: readonly (readonly [x: number, y: Estimate])[]): Estimate {
  const usable = points.filter(([x, { value, error }]) => error > 0 && Number.isFinite(x + value + error));
  if (new Set(usable.map(([x]) => x)).size < 2) return averageOf([]);
  const middle = averageOf(usable.map(([x, { error }]) => ({ value: x, error }))).value;
  return averageOf(usable.map(([x, y]) => ({ value: y.value / (x - middle), error: y.error / Math.abs(x - middle) })));
}
