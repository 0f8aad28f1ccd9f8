import { type FigureOptions, titleHeight, toSvg } from "../canvas/figure.ts";
import { shifted } from "../canvas/markup.ts";

export interface PanelsOptions extends Omit<FigureOptions, "width"> {
  /** Default: about as many as there are rows. */
  columns?: number;
}

function sizeOf(svg: string): [number, number] {
  const size = /^<svg [^>]*?width="(\d+)" height="(\d+)"/.exec(svg);
  if (!size) throw new RangeError("a panel must be a figure made by this package.");
  return [Number(size[1]), Number(size[2])];
}

/** Several figures as one, in rows. Each keeps its own size. */
export function panelsFigure(figures: readonly string[], options: PanelsOptions = {}): string {
  const { columns = Math.ceil(Math.sqrt(figures.length)) } = options;
  const sizes = figures.map(sizeOf);
  const panelWidth = Math.max(1, ...sizes.map(([width]) => width));
  let [markup, top, bottom] = ["", 0, titleHeight(options)];
  figures.forEach((figure, index) => {
    if (index % columns === 0) top = bottom;
    markup += shifted((index % columns) * panelWidth, top, figure);
    bottom = Math.max(bottom, top + sizes[index][1]);
  });
  const width = panelWidth * Math.max(1, Math.min(columns, figures.length));
  return toSvg(markup, { width, height: Math.max(1, bottom) }, options);
}
