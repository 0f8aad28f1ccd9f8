import { fitText, shifted, tag, text, textWidth } from "./markup.ts";

export interface LegendEntry {
  readonly name: string;
  readonly colour: string;
  /** Default: a filled square. */
  readonly shape?: "line" | "dashes";
  readonly opacity?: number;
}

export const DASHES = "5 3";
const ROW_HEIGHT = 17;
const SWATCH_WIDTH = 20;

function swatch({ colour, shape, opacity }: LegendEntry): string {
  if (!shape) return tag("rect", { x: 5, y: 3, width: 10, height: 10, fill: colour, opacity });
  const dashes = shape === "dashes" ? DASHES : undefined;
  return tag("path", { d: "M0 8h15", stroke: colour, "stroke-width": 2, "stroke-dasharray": dashes, opacity });
}

/** Lays entries out in rows between two x positions, from `top` down. */
export function legend(entries: readonly LegendEntry[], left: number, right: number, top: number) {
  let [x, y, markup] = [left, top + 4, ""];
  for (const entry of entries) {
    const name = fitText(entry.name, right - left - SWATCH_WIDTH);
    const width = SWATCH_WIDTH + textWidth(name);
    if (x > left && x + width > right) [x, y] = [left, y + ROW_HEIGHT];
    markup += shifted(x, y, swatch(entry) + text(name, SWATCH_WIDTH, 12));
    x += width + 10;
  }
  return { markup, height: entries.length ? y - top + ROW_HEIGHT - 4 : 0 };
}
