import { ruleX, ruleY } from "@observablehq/plot";
import { type Axis, rulerOf } from "../canvas/axis.ts";
import { DEFAULT_WIDTH, type FigureOptions, titleHeight } from "../canvas/figure.ts";
import { DASHES, type LegendEntry, legend } from "../canvas/legend.ts";
import { bottomMargin, Panel, sideMargin } from "../canvas/panel.ts";

export interface ChartOptions extends FigureOptions {
  /** In pixels. Default: two thirds of the width. */
  height?: number;
  x?: Axis;
  y?: Axis;
  /** Dashed lines at these values, to mark thresholds. Default: none. */
  rules?: { x?: readonly number[]; y?: readonly number[] };
}

type Extent = readonly [number, number];

const RIGHT_MARGIN = 16;

/** One panel under a title and a legend. The extents are those of the data, used where an axis sets no domain. */
export function layOutChart(options: ChartOptions, xExtent: Extent, yExtent: Extent, entries: readonly LegendEntry[]) {
  const { width = DEFAULT_WIDTH, height = (2 * width) / 3, x = {}, y = {}, rules = {} } = options;
  const up = rulerOf(y, y.domain ?? yExtent, height / 70);
  const [left, right] = [sideMargin(up), width - RIGHT_MARGIN];
  const across = rulerOf(x, x.domain ?? xExtent, (right - left) / 85);
  const key = legend(entries, left, right, titleHeight(options));
  const top = titleHeight(options) + key.height + 8;
  const panel = new Panel({ left, right, top, bottom: height - bottomMargin(across) }, across, up);
  const style = { strokeDasharray: DASHES, strokeOpacity: 0.6 };
  const within = (values: readonly number[] = [], [low, high]: Extent) => values.filter((v) => v >= low && v <= high);
  const marks = [ruleX(within(rules.x, across.domain), style), ruleY(within(rules.y, up.domain), style)];
  return { panel, size: { width, height }, axes: panel.draw(marks) + key.markup };
}
