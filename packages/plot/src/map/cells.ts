import type { Box } from "../canvas/panel.ts";

export type Point = readonly [x: number, y: number];

/** A grid laid out in a figure. */
export interface Cells {
  /** What the cells cover. */
  readonly box: Box;
  /** The figure's height down to the foot of the axes. */
  readonly bottom: number;
  /** In pixels. */
  centre(unit: number): Point;
  /** The path data that fills these cells, inside `group`. */
  fill(units: readonly number[]): string;
  /** Wraps the paths made from `fill`. */
  group(paths: string): string;
  /** The path data of the border of these cells, in pixels. */
  border(units: readonly number[]): string;
  axes(): string;
}

/** The edges that belong to only one of the polygons. */
export function outerEdges(polygons: readonly (readonly Point[])[]): [Point, Point][] {
  const edges = new Map<string, [Point, Point]>();
  const nameOf = ([x, y]: Point) => `${Math.round(x * 1e4)} ${Math.round(y * 1e4)}`;
  for (const corners of polygons) {
    corners.forEach((from, index) => {
      const to = corners[(index + 1) % corners.length];
      // Polygons wind the same way, so a neighbour runs along the shared edge backwards.
      if (!edges.delete(`${nameOf(to)} ${nameOf(from)}`)) edges.set(`${nameOf(from)} ${nameOf(to)}`, [from, to]);
    });
  }
  return [...edges.values()];
}
