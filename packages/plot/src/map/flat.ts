import type { Grid } from "@flarescope/core";
import { max, range, ticks } from "d3";
import type { Ruler } from "../canvas/axis.ts";
import { px, tag, text } from "../canvas/markup.ts";
import { bottomMargin, Panel, sideMargin } from "../canvas/panel.ts";
import { type Cells, outerEdges, type Point } from "./cells.ts";

/**
 * Cells are drawn on a lattice of whole numbers, which keeps their paths short: a cell is 2 steps wide, and rows are
 * `rowSteps` apart. `pitch` is the true distance between rows, in cell widths.
 */
const SQUARE = {
  rowSteps: 2,
  pitch: 1,
  corners: [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ],
};
const HEXAGON = {
  rowSteps: 3,
  pitch: Math.sqrt(3) / 2,
  corners: [
    [0, -2],
    [1, -1],
    [1, 1],
    [0, 2],
    [-1, 1],
    [-1, -1],
  ],
};
/** A long, thin map is stretched to this many pixels across. */
const THINNEST = 40;
const SLICE_GAP = { x: 14, y: 26 };

/** Hexagons narrower than this many pixels look no different from bricks, which take a fraction of the bytes. */
const SMALLEST_HEXAGON = 3;

function hexagons(centres: readonly Point[]): string {
  return centres.map(([x, y]) => `M${x} ${y - 2}l1 1v2l-1 1-1-1v-2z`).join("");
}

/** One rectangle for each run of cells along a row. */
function strips(centres: readonly Point[], height: number): string {
  let [path, start] = ["", 0];
  centres.forEach(([x, y], index) => {
    if (centres[index + 1]?.[0] === x + 2 && centres[index + 1][1] === y) return;
    const left = centres[start][0] - 1;
    path += `M${left} ${y - height / 2}H${x + 1}v${height}H${left}z`;
    start = index + 1;
  });
  return path;
}

function cellRuler(label: string, count: number, domain: [number, number], pixels: number): Ruler {
  const marked = count > 1 ? ticks(0, count - 1, Math.max(2, pixels / 65)).filter(Number.isInteger) : [0];
  return { label, log: false, domain, ticks: marked, tickLabels: marked.map(String) };
}

/** Squares or hexagons, with row 0 at the bottom. The layers of a 3-D map lie side by side. */
export function flatCells(grid: Grid, width: number, top: number, labelled: boolean): Cells {
  const { rowSteps, pitch, corners } = grid.lattice === "hexagonal" ? HEXAGON : SQUARE;
  const [columns, rows = 1, layers = 1] = grid.size;
  const units = range(grid.unitCount);
  const place = (unit: number, axis: number) => grid.positions[unit][axis];
  const reach = -corners[0][1];
  const span = { x: 2 * (max(units, (unit) => place(unit, 0)) ?? 0) + 2, y: rowSteps * (rows - 1) + 2 * reach };
  const across = Math.ceil(Math.sqrt(layers));
  const down = Math.ceil(layers / across);

  const [xLabel, yLabel] = labelled ? ["Map x", "Map y"] : ["", ""];
  const left = sideMargin(cellRuler(yLabel, rows, [0, 1], width));
  const gap = Math.min(SLICE_GAP.x, (width - left) / across / 4);
  const room = (width - left - (across - 1) * gap) / across;
  const shape = (span.y * pitch * 2) / (span.x * rowSteps);
  const sliceHeight = Math.max(Math.min(THINNEST, room), Math.min(1.2 * room, room * shape));
  const sliceWidth = Math.min(room, Math.max(THINNEST, sliceHeight / shape));
  const stride = {
    x: span.x + Math.ceil((gap * span.x) / sliceWidth),
    y: span.y + Math.ceil((SLICE_GAP.y * span.y) / sliceHeight),
  };
  const steps = { x: (across - 1) * stride.x + span.x, y: (down - 1) * stride.y + span.y };
  const scale = { x: Math.min(sliceWidth / span.x, (width - left) / steps.x), y: sliceHeight / span.y };
  const start = top + (layers > 1 ? 14 : 0);
  const toPixels = ([x, y]: Point): Point => [left + x * scale.x, start + y * scale.y];
  const originOf = (layer: number): Point => [(layer % across) * stride.x, Math.floor(layer / across) * stride.y];
  const centres = units.map((unit): Point => {
    const [x, y] = originOf(place(unit, 2));
    return [x + Math.round(2 * place(unit, 0)) + 1, y + span.y - reach - rowSteps * grid.coordinates[unit][1]];
  });
  const polygonOf = (unit: number) => corners.map(([x, y]): Point => [centres[unit][0] + x, centres[unit][1] + y]);
  const xRuler = cellRuler(xLabel, columns, [-0.5, span.x / 2 - 0.5], sliceWidth);
  const yRuler = cellRuler(yLabel, rows, [-reach / rowSteps, (span.y - reach) / rowSteps], sliceHeight);
  const [right, bottom] = toPixels([steps.x, steps.y]);

  const pointed = grid.lattice === "hexagonal" && 2 * scale.x >= SMALLEST_HEXAGON;

  function sliceAxes(layer: number): string {
    const [x, y] = originOf(layer);
    const [[left, top], [right, bottom]] = [toPixels([x, y]), toPixels([x + span.x, y + span.y])];
    const shown = (ruler: Ruler, outer: boolean) => (outer ? ruler : { ...ruler, label: "", ticks: [] });
    const panel = new Panel(
      { left, top, right, bottom },
      shown(xRuler, layer >= (down - 1) * across),
      shown(yRuler, x === 0),
    );
    return (
      panel.draw() +
      (layers > 1 ? text(stride.x * scale.x > THINNEST ? `z = ${layer}` : String(layer), left, top - 5) : "")
    );
  }

  return {
    box: { left, top: start, right, bottom },
    bottom: bottom + bottomMargin(xRuler),
    centre: (unit) => toPixels(centres[unit]),
    fill: (chosen) =>
      (pointed ? hexagons : strips)(
        chosen.map((unit) => centres[unit]),
        rowSteps,
      ),
    group(paths) {
      const transform = `translate(${px(left)},${px(start)}) scale(${scale.x.toPrecision(6)},${scale.y.toPrecision(6)})`;
      // Either keeps the background from showing between cells.
      const seamless = pointed
        ? { "stroke-width": (0.6 / scale.x).toPrecision(2) }
        : { "stroke-width": 0, "shape-rendering": "crispEdges" };
      return tag("g", { transform, ...seamless }, paths);
    },
    border: (chosen) =>
      outerEdges(chosen.map(polygonOf))
        .map((edge) => `M${edge.map((end) => toPixels(end).map(px).join(" ")).join("L")}`)
        .join(""),
    axes: () => range(layers).map(sliceAxes).join(""),
  };
}
