import { curveHeap } from "@flarescope/wasm/curve";
import { type Grid, gridBytes } from "./grid.ts";

/** A peak or a dip: see assembly/curve/shape/episodes.ts. Places and widths are in cells. */
export interface Episode {
  readonly sigma: number;
  readonly centre: number;
  readonly width: number;
  readonly height: number;
  readonly asymmetry: number;
  readonly tails: number;
  readonly sharpness: number;
  readonly covered: number;
}

export interface Episodes {
  /** Every peak, the most significant first. */
  readonly peaks: readonly Episode[];
  /** The peaks that are of a kind with the first, in time order. */
  readonly major: readonly Episode[];
  /** Every dip below the mean, the most significant first. */
  readonly dips: readonly Episode[];
  /** A grid of what the major peaks leave, its mean rate, and its share of the exposure. */
  readonly quiet: number;
  readonly quietLevel: number;
  readonly quietShare: number;
}

const FIELDS = 10;
/** The deviance that a box must earn: three sigma. */
const PENALTY = 9;
/** A box must also earn this share of all the variance, so that a bright curve looks much as a fainter one does. */
const PENALTY_SHARE = 0.002;
/** By significance alone, a long, slight swell of a bright quiescence would count beside the eruptions. */
const MAJOR = { leastSigma: 3.8, shareOfFirst: 0.2, shareOfHeight: 0.1 };
/** Quiescence is measured this many core lengths away from a peak, unless that leaves next to nothing. */
const MARGINS = [0.7, 0];
const LEAST_QUIET_SHARE = 0.08;

function readEpisodes(records: number, count: number): Episode[] {
  const values = curveHeap().f64(records, FIELDS * count);
  const episodes: Episode[] = [];
  for (let at = 0; at < values.length; at += FIELDS) {
    episodes.push({
      sigma: values[at],
      centre: values[at + 1],
      width: values[at + 2],
      height: values[at + 3],
      asymmetry: values[at + 4],
      tails: values[at + 5],
      sharpness: values[at + 6],
      covered: values[at + 7],
    });
  }
  return episodes;
}

function strongestFirst(episodes: readonly Episode[]): Episode[] {
  return [...episodes].sort((one, other) => other.sigma - one.sigma);
}

/**
 * Finds peaks over the mean, takes what they leave as quiescence, and finds the peaks again over that. `variance` is
 * the curve's chi-square beyond its noise. Call it inside a heap scope.
 */
export function findEpisodes({ pointer: grid, cells, level }: Grid, variance: number): Episodes {
  const heap = curveHeap();
  const { kernels } = heap;
  const heights = heap.reserve(8 * cells);
  const work = heap.reserve(16 * (cells + 1));
  const records = heap.reserve(4 * FIELDS * (cells + 2));
  const quiet = heap.reserve(gridBytes(cells));
  const penalty = PENALTY + PENALTY_SHARE * variance;
  const search = (baseline: number, sign: number) => {
    kernels.findBoxes(grid, baseline, sign, penalty, heights, work);
    return kernels.findEpisodes(grid, baseline, sign, heights, records);
  };
  const mask = (count: number, leastSigma: number) => {
    for (const margin of MARGINS) {
      const share = kernels.maskEpisodes(grid, records, count, leastSigma, margin, quiet);
      if (share >= LEAST_QUIET_SHARE) return share;
    }
    return kernels.maskEpisodes(grid, records, 0, 0, 0, quiet) - 1;
  };

  const dips = strongestFirst(readEpisodes(records, search(level, -1)));
  const overMean = search(level, 1);
  mask(overMean, 0);
  const count = overMean > 0 ? search(kernels.gridLevel(quiet), 1) : 0;
  const inTime = readEpisodes(records, count);
  const peaks = strongestFirst(inTime);
  const first = peaks[0]?.sigma ?? 0;
  const leastSigma = Math.min(first, Math.max(MAJOR.leastSigma, MAJOR.shareOfFirst * first));
  const quietShare = mask(count, leastSigma);
  const leastHeight = MAJOR.shareOfHeight * peaks[0]?.height;
  const major = inTime.filter(({ sigma, height }) => sigma >= leastSigma && !(height < leastHeight));
  return { peaks, major, dips, quiet, quietLevel: kernels.gridLevel(quiet), quietShare };
}
