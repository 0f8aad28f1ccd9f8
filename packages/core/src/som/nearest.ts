import { somHeap } from "@flarescope/wasm/som";
import type { NumberColumns } from "../data/matrix.ts";
import { type Frame, METRICS, placeRows, reserveRows } from "./frame.ts";

const CHUNK_ROWS = 4096;

export interface NearRow {
  row: number;
  /** In scaled units, over the columns that both rows have. */
  distance: number;
}

/** The `count` rows nearest to the one row of `target`, nearest first. Rows that share no column with it are left out. */
export function nearestRows(frame: Frame, data: NumberColumns, target: NumberColumns, count: number): NearRow[] {
  const heap = somHeap();
  const metric = METRICS.indexOf(frame.metric);
  const distances = new Float64Array(data.rowCount);
  heap.scope(() => {
    const from = placeRows(heap, frame, target).pointer;
    const chunk = reserveRows(heap, CHUNK_ROWS, data.columns.length);
    const out = heap.reserve(8 * CHUNK_ROWS);
    for (let first = 0; first < data.rowCount; first += CHUNK_ROWS) {
      const columns = data.columns.map((values) => values.subarray(first, first + CHUNK_ROWS));
      const rowCount = columns[0].length;
      const { pointer, columnCount, rowBytes } = placeRows(heap, frame, { columns, rowCount }, chunk);
      heap.kernels.measureRows(from, pointer, rowCount, columnCount, rowBytes, metric, frame.unit, out);
      distances.set(heap.f64(out, rowCount), first);
    }
  });
  const cutoff = distances.slice().sort()[count - 1];
  const near: NearRow[] = [];
  distances.forEach((distance, row) => {
    if (distance >= 0 && !(distance > cutoff)) near.push({ row, distance });
  });
  return near.sort((first, second) => first.distance - second.distance).slice(0, count);
}
