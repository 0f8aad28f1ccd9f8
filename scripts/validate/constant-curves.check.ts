// Counts the tail of variability_sigma on constant curves. It needs no real data, but too many curves for `npm test`.
import { Random } from "@flarescope/core";
import { variabilitySigma } from "@flarescope/lightcurve";
import { observe } from "../../packages/lightcurve/test/measure/curves.ts";
import type { Check, Finding } from "./check.ts";

const CURVES = 25_000;
const GAUSSIAN_TAIL = 0.00135;
const BIN_SECONDS = 500;

function measureTail(perBin: number, bins: number, realistic: boolean): Finding {
  const random = new Random(bins).fork(perBin);
  const rate = perBin / BIN_SECONDS / (realistic ? 2 : 1);
  const observing = realistic ? { bins: Math.ceil(1.27 * bins), background: () => rate, gaps: true } : { bins };
  let beyond = 0;
  for (let curve = 0; curve < CURVES; curve++) {
    if (variabilitySigma(observe(random, () => rate, observing)) > 3) beyond++;
  }
  const share = beyond / CURVES;
  return {
    what: `over 3 sigma, ${bins} bins of ${perBin} counts${realistic ? ", half of them background, with gaps" : ""}`,
    figure: `${(100 * share).toFixed(3)}%`,
    passed: share > GAUSSIAN_TAIL / 2 && share < 2 * GAUSSIAN_TAIL,
  };
}

export const check: Check = () =>
  [0.1, 1, 10, 1000].flatMap((perBin) =>
    [60, 200].flatMap((bins) => [false, true].map((realistic) => measureTail(perBin, bins, realistic))),
  );
