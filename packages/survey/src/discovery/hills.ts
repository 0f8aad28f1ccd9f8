import type { Grid } from "@flarescope/core";

/** Two peaks are one blob unless the pass between them falls below this share of the lower. */
const PASS_SHARE = 0.6;

/** Half of each cell's count stays, and its neighbours give the other half. */
function smooth({ neighbours }: Grid, counts: Float64Array): Float64Array {
  return counts.map((count, unit) => {
    const around = neighbours[unit];
    return around.length ? (count + around.reduce((sum, other) => sum + counts[other], 0) / around.length) / 2 : count;
  });
}

/** For each unit, the peak of the hill of `counts` that it lies on, or -1 where there is nothing near. */
export function findHills(grid: Grid, counts: Float64Array): Int32Array {
  const heights = smooth(grid, counts);
  const higherFirst = (first: number, second: number) => heights[second] - heights[first] || first - second;
  const parents = new Int32Array(grid.unitCount).fill(-1);
  const peakOf = (unit: number): number => (unit < 0 || parents[unit] === unit ? unit : peakOf(parents[unit]));
  for (const unit of parents.map((_, index) => index).sort(higherFirst)) {
    if (heights[unit] === 0) break;
    const above = grid.neighbours[unit].filter((other) => parents[other] >= 0).sort(higherFirst);
    parents[unit] = above.length ? peakOf(above[0]) : unit;
    for (const other of above) {
      const [higher, lower] = [peakOf(unit), peakOf(other)].sort(higherFirst);
      if (heights[unit] >= PASS_SHARE * heights[lower]) parents[lower] = higher;
    }
  }
  return parents.map((_, unit) => (parents[unit] < 0 ? -1 : peakOf(unit)));
}
