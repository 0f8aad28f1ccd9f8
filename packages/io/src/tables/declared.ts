import type { ColumnValues } from "@flarescope/core";
import { excerpt, unreadable } from "../errors.ts";
import { isMissing, parseCell } from "../text/cells.ts";
import { fromDigits } from "./integers.ts";

export type DeclaredKind = "text" | "boolean" | "integer" | "real";

/** The cells of a column whose type the file declares. */
export function parseDeclared(name: string, kind: DeclaredKind, cells: readonly string[]): ColumnValues {
  if (kind === "text") return cells;
  const numbers = Float64Array.from(cells, (cell, row) => {
    if (kind === "boolean") return isMissing(cell) ? Number.NaN : Number(/^[t1]/i.test(cell));
    const value = /^0x[\da-f]+$/i.test(cell) ? Number(cell) : parseCell(cell);
    if (value === undefined) throw unreadable(`row ${row + 1} of column ${name} is "${excerpt(cell)}", not a number.`);
    return value;
  });
  if (kind !== "integer") return numbers;
  return fromDigits(
    name,
    cells.map((cell, row) => (Number.isNaN(numbers[row]) ? "" : cell)),
  );
}
