import { COSINE, MANHATTAN } from "./distance";
import { trueDistance } from "./summary";

/** Writes the f64 true distance from `target` to each row, over the columns that both have: NaN where none. */
export function measureRows(
  target: usize,
  rows: usize,
  count: i32,
  columnCount: i32,
  rowBytes: usize,
  metric: i32,
  unit: f64,
  out: usize,
): void {
  for (let index: usize = 0; index < usize(count); index++) {
    let shared: f64 = 0;
    let sum: f64 = 0;
    let targetSquares: f64 = 0;
    let rowSquares: f64 = 0;
    for (let at: usize = 0; at < usize(columnCount) * 4; at += 4) {
      const wanted = f64(load<f32>(target + at));
      const found = f64(load<f32>(rows + index * rowBytes + at));
      const step = wanted - found;
      if (isNaN(step)) continue;
      shared++;
      sum += metric === COSINE ? wanted * found : metric === MANHATTAN ? abs(step) : step * step;
      targetSquares += wanted * wanted;
      rowSquares += found * found;
    }
    const measured =
      metric === COSINE ? max(0, 2 - (2 * sum) / Math.sqrt(targetSquares * rowSquares)) : (sum * columnCount) / shared;
    store<f64>(out + index * 8, trueDistance(f32(measured), metric, unit));
  }
}
