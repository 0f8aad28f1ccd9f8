export type Point = readonly [x: number, y: number];

/** Whether a point is inside a closed path, by the even-odd rule. */
export function encloses(path: readonly Point[], [x, y]: Point): boolean {
  let inside = false;
  path.forEach(([x1, y1], index) => {
    const [x0, y0] = path.at(index - 1) as Point;
    if (y0 > y !== y1 > y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0)) inside = !inside;
  });
  return inside;
}

/** The index of the point that an arrow key leads to from `from`, or -1 at the edge. It suits any lattice. */
export function stepFrom(points: readonly Point[], from: Point, [right, down]: Point): number {
  let best = -1;
  let bestCost = Number.POSITIVE_INFINITY;
  points.forEach(([x, y], index) => {
    const ahead = (x - from[0]) * right + (y - from[1]) * down;
    const aside = Math.abs((x - from[0]) * down - (y - from[1]) * right);
    if (ahead > 1 && ahead + 2 * aside < bestCost) [best, bestCost] = [index, ahead + 2 * aside];
  });
  return best;
}
