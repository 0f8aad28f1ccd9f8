import type { LightCurve } from "@flarescope/lightcurve";

const FEWEST_POINTS = 8;
const FEWEST_AUTOMATIC_POINTS = 30;
const MOST_AUTOMATIC_POINTS = 400;
const COUNTS_A_POINT = 10;
const POINTS_AN_ERUPTION = 4;

/** The bin widths on offer, in seconds: the curve's own, doubled again and again. */
export function binWidths({ time, width }: LightCurve): number[] {
  const own = width.toSorted()[width.length >> 1];
  const doublings = Math.log2((time[time.length - 1] - time[0]) / own / FEWEST_POINTS);
  return Array.from({ length: 1 + Math.max(0, Math.floor(doublings)) }, (_, step) => own * 2 ** step);
}

/**
 * Which of `binWidths` shows a curve best: wide enough to lift a faint source out of its counting noise, but not so wide
 * that it blurs an eruption. `counts` and `eruptionSeconds` may be NaN.
 */
export function clearestWidth(
  curve: LightCurve,
  widths: readonly number[],
  counts: number,
  eruptionSeconds: number,
): number {
  const wanted = Math.max(
    FEWEST_AUTOMATIC_POINTS,
    Math.min(MOST_AUTOMATIC_POINTS, counts / COUNTS_A_POINT || Infinity),
  );
  const fineEnough = (seconds: number, step: number) =>
    curve.time.length / 2 ** step >= wanted / Math.SQRT2 && !(seconds > eruptionSeconds / POINTS_AN_ERUPTION);
  return Math.max(0, widths.findLastIndex(fineEnough));
}
