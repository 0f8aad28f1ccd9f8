import { type Flag, isVetoed } from "./flags.ts";

export const TIER = { qpe: 0, loneEruption: 1, other: 2, vetoed: 3 } as const;

export function tierOf(className: string, flags: readonly Flag[]): number {
  if (isVetoed(flags)) return TIER.vetoed;
  if (className === "qpe") return TIER.qpe;
  return flags.includes("lone_eruption") ? TIER.loneEruption : TIER.other;
}

/** Rows by tier, then score with missing ones last, then id. */
export function rankRows(tiers: Uint8Array, scores: ArrayLike<number>, ids: readonly string[]): Int32Array {
  const keys = Float64Array.from(scores, (score) => (Number.isNaN(score) ? Number.NEGATIVE_INFINITY : score));
  return Int32Array.from(ids.keys()).sort(
    (a, b) => tiers[a] - tiers[b] || keys[b] - keys[a] || (ids[a] < ids[b] ? -1 : 1),
  );
}
