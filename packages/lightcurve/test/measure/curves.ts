// Seeded curves for the tests and checks, made without the product's simulators.
import type { Random } from "@flarescope/core";
import { createLightCurve } from "../../src/create.ts";

/** Exact: by inversion, in pieces small enough for exp(-mean) to be a number. */
export function poisson(random: Random, mean: number): number {
  if (mean > 500) return poisson(random, 500) + poisson(random, mean - 500);
  let left = random.uniform();
  let count = 0;
  for (let chance = Math.exp(-mean); left > chance && chance > 0; chance *= mean / ++count) left -= chance;
  return count;
}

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
  const time = Array.from({ length: bins }, (_, bin) => (bin + 0.5) * width);
  const live = (bin: number) => (!gaps || bin % 23 < 17 ? 1 : bin % 23 === 17 ? random.uniform(0.02, 1) : 0);
  const exposure = time.map((_, bin) => width * live(bin));
  const counts = time.map((at, bin) => poisson(random, (rateAt(at) + (background?.(at) ?? 0)) * exposure[bin]));
  const measured = background && time.map((at, bin) => poisson(random, 5 * background(at) * exposure[bin]));
  return createLightCurve({
    time,
    width,
    exposure,
    counts,
    background: measured?.map((count, bin) => count / 5 / exposure[bin]),
    backgroundError: measured?.map((count, bin) => Math.sqrt(count) / 5 / exposure[bin]),
  });
}
