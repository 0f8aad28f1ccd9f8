import type { FigureOptions } from "@flarescope/plot";
import { download, svgToPng } from "./download.ts";

/** A figure of packages/plot, which escapes all the text that it is given. */
export function Svg({ markup }: { markup: string }) {
  return <div class="figure" dangerouslySetInnerHTML={{ __html: markup }} />;
}

/** Menu entries that save a figure, drawn afresh on white as a paper wants it. */
export function figureExports(name: string, draw: (options: FigureOptions) => string) {
  return {
    "Figure as SVG": () => download(`${name}.svg`, draw({ theme: "light" })),
    "Figure as PNG": async () => download(`${name}.png`, await svgToPng(draw({ theme: "light" }))),
  };
}
