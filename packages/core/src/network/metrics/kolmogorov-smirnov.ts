import { exp } from "@flarescope/wasm";

/** Up to this product of sample sizes the p-value is exact. */
const EXACT_CELLS = 1_000_000;

export interface KolmogorovSmirnov {
  /** The largest distance between the two cumulative distributions. */
  distance: number;
  /** The two-sided chance of such a distance if both samples had one distribution. Ties make it conservative. */
  p: number;
}

/** The share of all interleavings of two samples that stray by `gap` or more (Hodges 1958; Viehmann 2021). */
function exactTail(gap: number, first: number, second: number): number {
  const strayed = new Float64Array(second + 1);
  for (let row = 0; row <= first; row++) {
    for (let column = 0; column <= second; column++) {
      if (Math.abs(row * second - column * first) >= gap) strayed[column] = 1;
      else if (column > 0) strayed[column] = (row * strayed[column] + column * strayed[column - 1]) / (row + column);
    }
  }
  return strayed[second];
}

/** Kolmogorov's limit, with Stephens's (1970) correction for the sample size. */
function limitingTail(distance: number, first: number, second: number): number {
  const root = Math.sqrt((first * second) / (first + second));
  const scaled = (root + 0.12 + 0.11 / root) * distance;
  if (scaled < 0.2) return 1;
  let tail = 0;
  for (let term = 30; term >= 1; term--) tail = 2 * exp(-2 * term * term * scaled * scaled) - tail;
  return Math.min(tail, 1);
}

/** The two-sample test. Missing values are left out; an empty sample gives NaN. */
export function kolmogorovSmirnov(sample: ArrayLike<number>, other: ArrayLike<number>): KolmogorovSmirnov {
  const [first, second] = [sample, other].map((values) =>
    Float64Array.from(values)
      .filter((value) => !Number.isNaN(value))
      .sort(),
  );
  const cells = first.length * second.length;
  if (cells === 0) return { distance: Number.NaN, p: Number.NaN };
  let gap = 0;
  for (let row = 0, column = 0; row < first.length && column < second.length; ) {
    const value = Math.min(first[row], second[column]);
    while (first[row] === value) row++;
    while (second[column] === value) column++;
    gap = Math.max(gap, Math.abs(row * second.length - column * first.length));
  }
  const distance = gap / cells;
  const sizes = [first.length, second.length] as const;
  return { distance, p: cells <= EXACT_CELLS ? exactTail(gap, ...sizes) : limitingTail(distance, ...sizes) };
}
