import { curveHeap } from "@flarescope/wasm/curve";
import { blockEdges, blockPenalty } from "../blocks.ts";
import { rateIn, type Series } from "../series.ts";

/** A peak among the Bayesian blocks. */
export interface Candidate {
  /** The bins at over half its height. */
  readonly from: number;
  readonly to: number;
  /** Above the quiet level, in the curve's unit. */
  readonly height: number;
  readonly sigma: number;
  /** Whether the curve is seen to rise to it and to fall from it. */
  readonly turns: boolean;
}

interface Candidates {
  /** The quiet level. */
  readonly level: number;
  readonly candidates: Candidate[];
}

const LEAST_SIGMA = 5;
const FALSE_ALARM = 0.05;
/** A peak needs two new blocks. The quick look tries few stretches, against the mean, and may see only this share of its gain. */
const GLIMPSE = 0.72;
/** An eruption stands this many times further above the quiet level than the curve wanders below it, */
const LEAST_CONTRAST = 4;
/** and has this share of the height of the highest. */
const LEAST_SHARE = 0.1;
/** A curve that starts or ends above this share of a peak's height may not have turned at all. */
const TURNED = 2 / 3;
/** Eruptions are above half their height for less than this share of the time. */
const LONGEST_DUTY = 0.4;
/**
 * The quiet level is the rate below which this share of the time is spent. The median serves unless eruptions fill
 * most of the curve; then a lower level is tried, and they must stand far higher over it.
 */
const QUIET_LEVELS = [
  { share: 1 / 2, leastAmplitude: 0.5 },
  { share: 1 / 6, leastAmplitude: 6 },
];

/** The Bayesian blocks of a curve. */
interface Blocks {
  readonly edges: Int32Array;
  readonly rates: number[];
  /** Live seconds before each edge. */
  readonly elapsed: number[];
}

function blocksOf(series: Series): Blocks {
  const edges = blockEdges(series, FALSE_ALARM);
  const rates = Array.from(edges.subarray(1), (to, index) => rateIn(series, edges[index], to).value);
  const elapsed = [0];
  for (let bin = 0, seconds = 0; bin < series.bins; bin++) {
    seconds += series.noise.exposure[bin];
    if (bin + 1 === edges[elapsed.length]) elapsed.push(seconds);
  }
  return { edges, rates, elapsed };
}

/** The rates below which these shares of the time are spent. */
function ratesAt({ rates, elapsed }: Blocks, shares: number[]): number[] {
  const order = [...rates.keys()].sort((a, b) => rates[a] - rates[b] || a - b);
  return shares.map((share) => {
    let left = share * elapsed[rates.length];
    const last = order.find((block) => {
      left -= elapsed[block + 1] - elapsed[block];
      return left <= 0;
    });
    return rates[last ?? 0];
  });
}

/** The blocks that top a peak. Two peaks are one unless the curve falls below half of both between them. */
function summits(heights: number[], least: number): number[] {
  const found: number[] = [];
  let valley = Number.NEGATIVE_INFINITY;
  for (const [block, height] of heights.entries()) {
    const last = found.length > 0 ? heights[found[found.length - 1]] : Number.POSITIVE_INFINITY;
    const apart = valley < Math.min(last, height) / 2;
    if (height > least && (apart || height > last)) {
      found[apart ? found.length : found.length - 1] = block;
      valley = height;
    } else valley = Math.min(valley, height);
  }
  return found;
}

function peaksAbove(series: Series, { edges, rates, elapsed }: Blocks, level: number, least: number): Candidate[] {
  const { block, bins, gross, noise } = series;
  const { expectedIn, excessIn, excessGain } = curveHeap().kernels;
  const heights = rates.map((rate) => rate - level);
  const highest = heights.reduce((most, height) => Math.max(most, height));
  // A quiet state with no counts at all could still have had one.
  const quiet = Math.max((level + noise.offset) / gross, 1 / expectedIn(block, 0, bins));
  let brightSeconds = 0;
  const candidates = summits(heights, Math.max(least, LEAST_SHARE * highest)).map((summit): Candidate => {
    let [first, last] = [summit, summit];
    while (heights[first - 1] >= heights[summit] / 2) first--;
    while (heights[last + 1] >= heights[summit] / 2) last++;
    brightSeconds += elapsed[last + 1] - elapsed[first];
    const [from, to] = [edges[first], edges[last + 1]];
    const expected = expectedIn(block, from, to);
    const excess = excessIn(block, from, to) + expected * (1 - quiet);
    const sigma = excess > 0 ? Math.sqrt(excessGain(expected * quiet, excess)) : 0;
    const ends = [first === 0 ? heights[first] : 0, last === heights.length - 1 ? heights[last] : 0];
    return { from, to, height: heights[summit], turns: Math.max(...ends) < TURNED * heights[summit], sigma };
  });
  return brightSeconds < LONGEST_DUTY * elapsed[rates.length]
    ? candidates.filter(({ sigma }) => sigma >= LEAST_SIGMA)
    : [];
}

/** The peaks that stand clear of a quiet level, in time order, and that level. */
export function findCandidates(series: Series): Candidates {
  const { block, bins, gross, noise } = series;
  let found: Candidates = { level: noise.level, candidates: [] };
  const needed = Math.max(LEAST_SIGMA * LEAST_SIGMA, 2 * blockPenalty(bins, FALSE_ALARM));
  if (gross === 0 || !curveHeap().kernels.hasBrightStretch(block, GLIMPSE * needed)) return found;
  const blocks = blocksOf(series);
  for (const { share, leastAmplitude } of QUIET_LEVELS) {
    const [level, low] = ratesAt(blocks, [share, share / 3]);
    const least = Math.max(leastAmplitude * level, LEAST_CONTRAST * (level - low));
    const candidates = peaksAbove(series, blocks, level, least);
    if (candidates.some(({ from, to }) => from > 0 && to < bins)) return { level, candidates };
    if (found.candidates.length === 0) found = { level, candidates };
  }
  return found;
}
