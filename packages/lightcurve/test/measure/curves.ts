// Seeded curves for the tests and checks.
import type { Random } from "@flarescope/core";
import { createLightCurve } from "../../src/create.ts";
import { poissonCounts } from "../../src/simulate/noise.ts";

export interface Observing {
  bins?: number;
  width?: number;
  /** The true background rate, measured in a region five times the source's. */
  background?: (time: number) => number;
  /** Drops stretches of bins, and leaves those at their edges with part of their exposure. */
  gaps?: boolean;
}

/** Photon counts from a source whose rate is `rateAt(time)`. */
export function observe(random: Random, rateAt: (time: number) => number, observing: Observing = {}) {
  const { bins = 200, width = 500, background, gaps } = observing;
  const time = new Float64Array(bins).map((_, bin) => (bin + 0.5) * width);
  const live = (bin: number) => (!gaps || bin % 23 < 17 ? 1 : bin % 23 === 17 ? random.uniform(0.02, 1) : 0);
  const exposure = time.map((_, bin) => width * live(bin));
  const draw = (rate: (time: number) => number) =>
    poissonCounts(
      random.fork(random.below(2 ** 40)),
      time.map((at, bin) => rate(at) * exposure[bin]),
    );
  const counts = draw((at) => rateAt(at) + (background?.(at) ?? 0));
  const measured = background && draw((at) => 5 * background(at));
  return createLightCurve({
    time,
    width,
    exposure,
    counts,
    background: measured?.map((count, bin) => count / 5 / exposure[bin]),
    backgroundError: measured?.map((count, bin) => Math.sqrt(count) / 5 / exposure[bin]),
  });
}
