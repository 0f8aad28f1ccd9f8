import { px } from "./markup.ts";
import type { Panel } from "./panel.ts";

/** The path through points, broken at missing values. Points within a quarter of a pixel of the last are left out. */
export function linePath(panel: Panel, xs: ArrayLike<number>, ys: ArrayLike<number>): string {
  let [path, lastX, lastY] = ["", Number.NaN, Number.NaN];
  for (let index = 0; index < xs.length; index++) {
    const [x, y] = [panel.x(xs[index]), panel.y(ys[index])];
    if (Math.abs(x - lastX) < 0.25 && Math.abs(y - lastY) < 0.25) continue;
    if (Number.isFinite(x + y)) path += `${Number.isFinite(lastX + lastY) ? "L" : "M"}${px(x)} ${px(y)}`;
    [lastX, lastY] = [x, y];
  }
  return path;
}

/**
 * Points as one path of empty strokes, which round caps turn into dots. Of the points in one square of side `spacing`
 * pixels only the first is kept, so the path's size is bound by the panel's area and not by the data.
 */
export function dotsPath(panel: Panel, xs: ArrayLike<number>, ys: ArrayLike<number>, spacing: number): string {
  const { left, top, right, bottom } = panel.box;
  const taken = new Set<number>();
  let path = "";
  for (let index = 0; index < xs.length; index++) {
    const [x, y] = [panel.x(xs[index]), panel.y(ys[index])];
    if (!(x >= left && x <= right && y >= top && y <= bottom)) continue;
    const square = Math.floor(x / spacing) * 0x8000 + Math.floor(y / spacing);
    if (!taken.has(square)) path += `M${x.toFixed(1)} ${y.toFixed(1)}h0`;
    taken.add(square);
  }
  return path;
}
