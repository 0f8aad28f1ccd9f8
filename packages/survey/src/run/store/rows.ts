import { type Column, isNumeric, type NumberValues } from "@flarescope/core";

/** A column of text with more different values than this is taken to repeat only from one row to the next. */
const MOST_SHARED_TEXTS = 1024;

/** Columns that rows are added to in place, with repeated texts held once. A run's are too large to copy about. */
export class GrowingColumns {
  rowCount = 0;
  #capacity: number;
  readonly #columns: { name: string; values: NumberValues | string[]; texts: Map<string, string> }[] = [];

  constructor(expectedRows: number) {
    this.#capacity = expectedRows;
  }

  /** Adds these rows of `columns`, which are of the same kinds at each call. Rows lie `stride` values apart. */
  add(columns: readonly Column[], rows: readonly number[], stride = 1): void {
    const start = this.rowCount;
    this.rowCount += rows.length;
    if (this.rowCount > this.#capacity) this.#capacity = Math.ceil(1.5 * this.rowCount);
    for (const [place, { name, values }] of columns.entries()) {
      this.#columns[place] ??= { name, values: isNumeric(values) ? values.slice(0, 0) : [], texts: new Map() };
      const column = this.#columns[place];
      if (isNumeric(values)) {
        column.values = enlarged(column.values as NumberValues, this.#capacity);
        copyNumbers(values, rows, stride, column.values, start);
      } else addTexts(values, rows, column.values as string[], column.texts);
    }
  }

  get columns(): Column[] {
    return this.#columns.map(({ name, values }) => ({
      name,
      values: Array.isArray(values) || values.length === this.rowCount ? values : values.subarray(0, this.rowCount),
    }));
  }
}

function enlarged(values: NumberValues, length: number): NumberValues {
  if (values.length >= length) return values;
  const larger = values instanceof Float32Array ? new Float32Array(length) : new Float64Array(length);
  larger.set(values);
  return larger;
}

function copyNumbers(from: NumberValues, rows: ArrayLike<number>, stride: number, to: NumberValues, start: number) {
  for (let at = 0; at < rows.length; at++) to[start + at] = from[rows[at] * stride];
}

function addTexts(from: readonly string[], rows: readonly number[], to: string[], shared: Map<string, string>): void {
  let last = "";
  for (const row of rows) {
    if (from[row] !== last) {
      last = shared.get(from[row]) ?? from[row];
      if (shared.size < MOST_SHARED_TEXTS) shared.set(last, last);
    }
    to.push(last);
  }
}

/** Puts row `order[n]` of each column at row n, in place. The caller must be the only user of the columns. */
export function reorder(columns: readonly Column[], order: Int32Array): void {
  const doubles = new Float64Array(order.length);
  const singles = new Float32Array(doubles.buffer, 0, order.length);
  const texts = new Array<string>(order.length).fill("");
  for (const values of new Set(columns.map((column) => column.values))) {
    if (isNumeric(values)) {
      const moved = values instanceof Float32Array ? singles : doubles;
      copyNumbers(values, order, 1, moved, 0);
      values.set(moved);
    } else {
      for (let row = 0; row < order.length; row++) texts[row] = values[order[row]];
      for (let row = 0; row < order.length; row++) (values as string[])[row] = texts[row];
    }
  }
}
