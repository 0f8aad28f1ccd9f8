import { Table } from "@flarescope/core";
import { type DecimalMark, isIdentifierDigits, isIdentifierName, parseCell, unguard } from "./cells.ts";
import { uniqueNames } from "./header.ts";
import { findLayout } from "./layout.ts";
import { readRows } from "./rows.ts";

/** A table, with what its file says around it. */
export interface AnnotatedTable {
  readonly table: Table;
  /** The titles and comments above the data. */
  readonly preamble?: readonly string[];
  /** Where the names came from, if not from a header: a comment, which may be mere prose, or nowhere. */
  readonly naming?: "comment" | "none";
  readonly mark?: DecimalMark;
}

/** CSV and its relatives: any common separator, with or without titles, comments and a header. */
export function readText(text: string): AnnotatedTable {
  const layout = findLayout(text);
  const { width, sample, mark, preamble, units } = layout;
  const given = Array.from({ length: width }, (_, column) => unguard(layout.names?.[column] ?? ""));
  const isWord = (cell = "") => isIdentifierDigits(cell) || parseCell(cell, mark) === undefined;
  const isText = given.map((name, column) => isIdentifierName(name) || isWord(sample[0]?.[column]));
  const values = readRows(text, { ...layout, isText });
  const columns = uniqueNames(given).map((name, column) => {
    const unit = units?.[column]?.replace(/^[([](.*)[)\]]$/, "$1");
    return { name, values: values[column], ...(unit && { unit }) };
  });
  // A separator at either end of each line makes a column of nothing.
  const kept = columns.filter((_, column) => given[column] || values[column].some((cell) => !Number.isNaN(cell)));
  const naming = !layout.names ? "none" : layout.commented ? "comment" : undefined;
  return { table: new Table(kept), preamble, naming, mark };
}
