import { curveHeap } from "@flarescope/wasm/curve";
import { blockEdges } from "../blocks.ts";
import { rateIn, type Series } from "../series.ts";

/** A peak among the Bayesian blocks. */
export interface Candidate {
  /** The bins at over half its height. */
  readonly from: number;
  readonly to: number;
  /** Above the median level, in the curve's unit. */
  readonly height: number;
  readonly sigma: number;
}

const LEAST_SIGMA = 5;
/** Less than `LEAST_SIGMA` squared, because the quick look tries few stretches, and against the mean. */
const WORTH_A_LOOK = 18;
/** An eruption stands this share of the median level above it, */
const LEAST_AMPLITUDE = 0.5;
/** this many times further than the quiet curve wanders below it, */
const LEAST_CONTRAST = 5;
/** and has this share of the height of the highest. */
const LEAST_SHARE = 0.1;

/** The rates below which a half, and a sixth, of the time is spent. */
function quietLevels({ noise: { exposure } }: Series, edges: Int32Array, rates: number[]): number[] {
  const seconds = rates.map((_, block) => {
    let total = 0;
    for (let bin = edges[block]; bin < edges[block + 1]; bin++) total += exposure[bin];
    return total;
  });
  const total = seconds.reduce((sum, part) => sum + part);
  const order = [...rates.keys()].sort((a, b) => rates[a] - rates[b] || a - b);
  return [1 / 2, 1 / 6].map((share) => {
    let place = 0;
    for (let passed = seconds[order[0]]; passed < share * total; passed += seconds[order[place]]) place++;
    return rates[order[place]];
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

/** The peaks that stand clear of a quiet level, in time order, and that level. */
export function findCandidates(series: Series): { level: number; candidates: Candidate[] } {
  const { block, bins, gross, noise } = series;
  const { hasBrightStretch, expectedIn, excessIn, excessGain } = curveHeap().kernels;
  if (gross === 0 || !hasBrightStretch(block, WORTH_A_LOOK)) return { level: noise.level, candidates: [] };
  const edges = blockEdges(series, 0.05);
  const rates = Array.from(edges.subarray(1), (to, index) => rateIn(series, edges[index], to).value);
  const [level, low] = quietLevels(series, edges, rates);
  const heights = rates.map((rate) => rate - level);
  const highest = heights.reduce((most, height) => Math.max(most, height));
  const least = Math.max(LEAST_AMPLITUDE * level, LEAST_CONTRAST * (level - low), LEAST_SHARE * highest);
  // A quiet state with no counts at all could still have had one.
  const quiet = Math.max((level + noise.offset) / gross, 1 / expectedIn(block, 0, bins));
  const candidates = summits(heights, least).map((summit): Candidate => {
    let [first, last] = [summit, summit];
    while (heights[first - 1] >= heights[summit] / 2) first--;
    while (heights[last + 1] >= heights[summit] / 2) last++;
    const [from, to] = [edges[first], edges[last + 1]];
    const expected = expectedIn(block, from, to);
    const excess = excessIn(block, from, to) + expected * (1 - quiet);
    return {
      from,
      to,
      height: heights[summit],
      sigma: excess > 0 ? Math.sqrt(excessGain(expected * quiet, excess)) : 0,
    };
  });
  return { level, candidates: candidates.filter(({ sigma }) => sigma >= LEAST_SIGMA) };
}
