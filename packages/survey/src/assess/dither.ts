import { chiSquareSigma, DITHER_PERIODS, type Noise, sumOf } from "@flarescope/lightcurve";
import { curveHeap } from "@flarescope/wasm/curve";
import { fitTemplate } from "./template-fit.ts";

const DETECTION_SIGMA = 5;
const MOST_PHASES = 24;
const FEWEST_PHASES = 4;
const BINS_A_PHASE = 8;
/** Coarse bins alias a period to a longer one. With fewer cycles of that in view, any flare or trend would fold well. */
const FEWEST_CYCLES = 5;
/** Keeps some weight for phases where the source is off the chip. */
const LEAST_RESPONSE = 1e-3;

interface Fold {
  /** The mean rate at each bin's phase. */
  readonly means: Float64Array;
  readonly sigma: number;
}

/** Cycles of the period across the curve, or of its alias where the bins are wider than half of it. */
function apparentCycles({ time, width }: Noise, period: number): number {
  const step = width[width.length >> 1];
  const cyclesABin = step / period;
  return (Math.abs(cyclesABin - Math.round(cyclesABin)) * (time[time.length - 1] - time[0])) / step;
}

/**
 * The most chi-square that dither could add through bins this wide. At worst the source shows for one instant of each
 * cycle, and then a bin holds the whole number of such instants just below, or just above, its width in cycles.
 */
function mostGain({ kind, level, offset, weight, width }: Noise, period: number): number {
  const cyclesABin = width[width.length >> 1] / period;
  const extra = cyclesABin % 1;
  const swept = kind === "counts" ? level + offset : level;
  const variance = (swept * swept * extra * (1 - extra)) / (cyclesABin * cyclesABin);
  return (variance * sumOf(weight)) / (level + offset);
}

/** Undefined where the curve shows no dither on this period. */
function fold(noise: Noise, period: number): Fold | undefined {
  const bins = noise.time.length;
  // Parts narrower than a bin would fit harmonics that binning has erased, and whose aliases are slow enough to
  // pass for the source's own eruptions.
  const resolved = Math.max(FEWEST_PHASES, period / noise.width[bins >> 1]);
  const phases = Math.floor(Math.min(MOST_PHASES, resolved, bins / BINS_A_PHASE));
  if (phases < FEWEST_PHASES || apparentCycles(noise, period) < FEWEST_CYCLES) return undefined;
  const heap = curveHeap();
  const means = heap.scope(() => {
    const [time, rate, weight] = [noise.time, noise.rate, noise.weight].map((values) => heap.put(values));
    const folded = heap.reserve(8 * bins);
    heap.kernels.foldMeans(time, rate, weight, bins, period, phases, heap.reserve(16 * phases), folded);
    return heap.f64(folded, bins).slice();
  });
  const { gain, excess } = fitTemplate(noise, means);
  // Against the scatter that the fold leaves, or a source's own variability would count as dither.
  const scatter = Math.max(1, (excess + bins - 1 - gain) / (bins - phases));
  const sigma = gain > 0 ? chiSquareSigma(gain / scatter, phases - 1) : 0;
  return sigma > DETECTION_SIGMA && gain < 2 * mostGain(noise, period) ? { means, sigma } : undefined;
}

/** Dither changes how much of the source is seen, so it comes out as a change of exposure. */
function divideOut(noise: Noise, { means }: Fold): Noise {
  const { level, offset } = noise;
  const [rate, weight] = [noise.rate.slice(), noise.weight.slice()];
  for (let bin = 0; bin < means.length; bin++) {
    const response = Math.max(LEAST_RESPONSE, (means[bin] + offset) / (level + offset));
    rate[bin] = (rate[bin] + offset) / response - offset;
    weight[bin] *= response;
  }
  return { ...noise, rate, weight };
}

/** The curve without its dither, found by folding its own bins on Chandra's periods. Undefined where it has none. */
export function withoutDither(noise: Noise): Noise | undefined {
  let strongest: (Fold & { otherAxis: number }) | undefined;
  for (const [short, long] of DITHER_PERIODS) {
    for (const period of [short, long]) {
      const folded = fold(noise, period);
      if (!folded || folded.sigma <= (strongest?.sigma ?? 0)) continue;
      strongest = { ...folded, otherAxis: period === short ? long : short };
    }
  }
  if (!strongest) return undefined;
  const corrected = divideOut(noise, strongest);
  const second = fold(corrected, strongest.otherAxis);
  return second ? divideOut(corrected, second) : corrected;
}
