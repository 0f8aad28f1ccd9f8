import { curveHeap } from "@flarescope/wasm/curve";
import { fftSize, fftTable } from "../fft.ts";
import type { LightCurve } from "../light-curve.ts";
import type { Noise } from "../noise.ts";
import { DITHER_PERIODS } from "../simulate/artefacts.ts";
import { type Episode, type Episodes, findEpisodes } from "./episodes.ts";
import { type Grid, putGrid, type Scatter, scatterOf } from "./grid.ts";

/** The sharpest line or the strongest comb of harmonics: see assembly/curve/shape/spectrum.ts. */
interface Repeat {
  readonly strength: number;
  readonly periodCells: number;
  readonly share: number;
}

/** All that the `shape` features are read from. A value that is undefined for the curve is NaN. */
export interface Evidence extends Episodes {
  readonly noise: Noise;
  readonly grid: Grid;
  /** The standard error of the mean rate. */
  readonly levelError: number;
  /** The two most significant peaks, and the most significant dip. */
  readonly first: Episode;
  readonly second: Episode;
  readonly dip: Episode;
  /** Cells between the major peaks, or between the first two if only one is major. */
  readonly intervals: readonly number[];
  /** The whole curve in single cells, and in 64, 16 and 4 boxes. */
  readonly scales: readonly Scatter[];
  /** The whole curve, and its quiescence, in boxes as wide as the first peak. */
  readonly smoothed: Scatter;
  readonly residual: Scatter;
  readonly line: Repeat;
  readonly comb: Repeat;
  readonly ditherContrast: number;
  readonly backgroundCorrelation: number;
}

const NONE = Number.NaN;
const NO_EPISODE: Episode = {
  sigma: 0,
  centre: NONE,
  width: NONE,
  height: NONE,
  asymmetry: NONE,
  tails: NONE,
  sharpness: NONE,
  covered: NONE,
};
const BOXES = [64, 16, 4];

function findRepeats({ pointer, cells, stepSeconds }: Grid) {
  const heap = curveHeap();
  const size = fftSize(2 * cells);
  const table = heap.put(fftTable(size));
  const spectra = heap.reserve(8 * (size + 4));
  const found = heap.reserve(48);
  heap.kernels.measureSpectrum(pointer, size, table, heap.reserve(8 * size + 32), spectra, found);
  const values = heap.f64(found, 6);
  const repeat = (at: number) => ({ strength: values[at], periodCells: size / values[at + 1], share: values[at + 2] });
  let ditherContrast = 0;
  for (const periods of DITHER_PERIODS) {
    for (const period of periods) {
      ditherContrast = Math.max(ditherContrast, heap.kernels.strongestNear(spectra, size, stepSeconds / period));
    }
  }
  return { line: repeat(0), comb: repeat(3), ditherContrast };
}

function intervalsOf({ major, peaks }: Episodes): number[] {
  if (major.length > 1) return major.slice(1).map(({ centre }, index) => centre - major[index].centre);
  return peaks.length > 1 ? [Math.abs(peaks[0].centre - peaks[1].centre)] : [];
}

export function gatherEvidence({ rate, background }: LightCurve, noise: Noise): Evidence {
  const heap = curveHeap();
  return heap.scope(() => {
    const grid = putGrid(noise);
    const { pointer, cells, occupied, level } = grid;
    const scales = [1, ...BOXES.map((boxes) => Math.ceil(cells / boxes))].map((length) => scatterOf(pointer, length));
    const episodes = findEpisodes(grid, Math.max(0, scales[0].sigma || 0) * Math.sqrt(2 * occupied));
    const [first = NO_EPISODE, second = NO_EPISODE] = episodes.peaks;
    const boxCells = Math.min(first.width || cells, cells / 8);
    const weight = heap.kernels.sum(heap.put(noise.weight), rate.length);
    const { line, comb, ditherContrast } = findRepeats(grid);
    const { peaks, major, dips, quiet, quietLevel, quietShare } = episodes;
    return {
      noise,
      grid,
      levelError: Math.sqrt((level + noise.offset) / weight),
      first,
      second,
      dip: dips[0] ?? NO_EPISODE,
      intervals: intervalsOf(episodes),
      scales,
      smoothed: scatterOf(pointer, boxCells),
      residual: scatterOf(quiet, boxCells),
      backgroundCorrelation: background
        ? heap.kernels.correlation(heap.put(rate), heap.put(background), rate.length)
        : NONE,
      peaks,
      major,
      dips,
      quiet,
      quietLevel,
      quietShare,
      line,
      comb,
      ditherContrast,
    };
  });
}
