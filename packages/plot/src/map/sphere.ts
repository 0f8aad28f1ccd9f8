import type { Grid } from "@flarescope/core";
import { geoEqualEarth, geoGraticule, geoPath } from "d3";
import { formatValue } from "../canvas/axis.ts";
import { tag, text } from "../canvas/markup.ts";
import { type Cells, outerEdges, type Point } from "./cells.ts";

type Vector = readonly number[];

const DEGREES = 180 / Math.PI;
const MARGIN = { left: 36, bottom: 22 };
/** The height of the Equal Earth projection over its width. */
const SHAPE = 0.487;

const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector, b: Vector) =>
  [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
const minus = (a: Vector, b: Vector) => a.map((value, axis) => value - b[axis]);

/** A turn too small to see takes corners and edges off the poles and the seam, where their side is undefined. */
const TILT = [3e-4, 5e-4, 7e-4];

function toDegrees(vector: Vector): [longitude: number, latitude: number] {
  const [x, y, z] = minus(vector, cross(TILT, vector));
  return [Math.atan2(y, x) * DEGREES, Math.atan2(z, Math.hypot(x, y)) * DEGREES];
}

/** The corners of the part of the sphere nearer to `centre` than to its neighbours, clockwise as d3 wants them. */
function voronoiCorners(centre: Vector, neighbours: readonly Vector[]): Vector[] {
  const east = cross(neighbours[0], centre);
  const north = cross(centre, east).map((value) => value / Math.sqrt(dot(centre, centre)));
  const bearing = (other: Vector) => Math.atan2(dot(other, east), dot(other, north));
  const ring = neighbours.toSorted((a, b) => bearing(a) - bearing(b)).map((other) => minus(other, centre));
  return ring.map((side, index) => cross(ring[(index + 1) % ring.length], side));
}

/** A spherical map in the Equal Earth projection, which keeps areas. */
export function sphereCells({ positions, neighbours }: Grid, width: number, top: number): Cells {
  const box = { left: MARGIN.left, top, right: width, bottom: top + SHAPE * (width - MARGIN.left) };
  const projection = geoEqualEarth().fitExtent(
    [
      [box.left, box.top],
      [box.right, box.bottom],
    ],
    { type: "Sphere" },
  );
  const trace = geoPath(projection).digits(1);
  const vectorOf = (unit: number) => positions[unit];
  const toPixels = (place: [number, number]): Point => projection(place) ?? [Number.NaN, Number.NaN];
  const cornersOf = (unit: number) =>
    voronoiCorners(vectorOf(unit), Array.from(neighbours[unit], vectorOf)).map(toDegrees);
  const ringOf = (corners: number[][]) => [[...corners, corners[0]]];
  return {
    box,
    bottom: box.bottom + MARGIN.bottom,
    centre: (unit) => toPixels(toDegrees(vectorOf(unit))),
    fill: (units) => units.map((unit) => trace({ type: "Polygon", coordinates: ringOf(cornersOf(unit)) })).join(""),
    group: (paths) => tag("g", { "stroke-width": 0.6, "stroke-linejoin": "round" }, paths),
    border(units) {
      const coordinates = outerEdges(units.map(cornersOf)).map((edge) => edge.map((end) => [...end]));
      return trace({ type: "MultiLineString", coordinates }) ?? "";
    },
    axes() {
      const pen = { fill: "none", stroke: "currentColor", "stroke-width": 0.8 };
      const lines = trace(geoGraticule().step([60, 30])()) ?? "";
      const label = (degrees: number) => `${formatValue(degrees)}°`;
      const latitudes = [-60, -30, 0, 30, 60].map((degrees) => {
        const [x, y] = toPixels([-180, degrees]);
        return text(label(degrees), x - 5 - Math.abs(degrees) / 10, y + 4, { "text-anchor": "end" });
      });
      const longitudes = [-120, 0, 120].map((degrees) =>
        text(label(degrees), toPixels([degrees, -90])[0], box.bottom + 15, { "text-anchor": "middle" }),
      );
      const rim = tag("path", { ...pen, d: trace({ type: "Sphere" }) ?? "" });
      return [tag("path", { ...pen, opacity: 0.2, d: lines }), rim, ...latitudes, ...longitudes].join("");
    },
  };
}
