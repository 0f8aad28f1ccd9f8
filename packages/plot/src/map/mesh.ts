import type { Grid } from "@flarescope/core";
import type { ChartOptions } from "../charts/chart.ts";
import { type Series, scatterFigure } from "../charts/series.ts";

/** A finer mesh than this many units a side would be solid ink, so only some of its lines are drawn. */
const FINEST_MESH = 64;

/** The grid's edges joined into lines: a line goes on for as long as the next unit is the same step further. */
function meshLines(neighbours: Grid["neighbours"]): number[][] {
  const touches = (unit: number, other: number) => neighbours[unit].includes(other);
  return neighbours.flatMap((others, unit) =>
    others
      .map((other) => other - unit)
      .filter((step) => step > 0 && !touches(unit, unit - step))
      .map((step) => {
        const line = [unit];
        for (let last = unit; touches(last, last + step); last += step) line.push(last + step);
        return line;
      }),
  );
}

/**
 * A map as a mesh over its data, both projected on one plane, usually that of the first two principal components.
 * `units` holds the place of each unit on the plane.
 */
export function meshFigure(
  { neighbours }: Grid,
  units: Pick<Series, "x" | "y">,
  data: readonly Series[] = [],
  options: ChartOptions = {},
): string {
  const stride = Math.ceil(Math.sqrt(neighbours.length) / FINEST_MESH);
  const lines = meshLines(neighbours).filter((_, index) => index % stride === 0);
  const along = (places: ArrayLike<number>) =>
    lines.flatMap((line) => [...line.map((unit) => places[unit]), Number.NaN]);
  const mesh = { name: "Map", x: along(units.x), y: along(units.y), colour: "currentColor", size: 0.4 };
  return scatterFigure([...data, { ...mesh, mark: "line" }], options);
}
