import { Table } from "@flarescope/core";
import { excerpt, unreadable } from "../errors.ts";
import { checkShape } from "../limits.ts";
import { parseCell } from "./cells.ts";

/** One plotted quantity, with the errors that READ SERR or READ TERR gives it. */
export interface QdpVector {
  readonly values: Float64Array;
  readonly errors: readonly Float64Array[];
}

export interface Qdp {
  readonly vectors: readonly QdpVector[];
  /** For each row, the comments above its block. */
  readonly captions: readonly string[];
  /** For each row, the number of its block, from 1. */
  readonly blocks: readonly number[];
  readonly comments: readonly string[];
  /** The label of the horizontal axis, or "". */
  readonly timeLabel: string;
}

export function readQdp(text: string): Qdp {
  const errorCounts = new Map<number, number>();
  const [rows, captions, comments]: [number[][], string[], string[]] = [[], [], []];
  const blocks: number[] = [];
  let [caption, timeLabel, wrapped, fresh] = ["", "", "", true];
  for (const [index, whole] of text.split(/\r\n?|\n/).entries()) {
    const comment = /^\s*[!#%](.*)/.exec(whole)?.[1].trim();
    if (comment !== undefined) {
      comments.push(comment);
      if (fresh && comment.length < 60) caption = `${caption.slice(-120)}\n${comment}`;
      continue;
    }
    const line = `${wrapped} ${whole.split(/!|::/, 1)[0]}`.trim();
    wrapped = line.endsWith("-") ? line.slice(0, -1) : "";
    if (wrapped || !line) continue;
    const decimalComma = /\d,\d/.test(line) && /\d\s+[-+\d]/.test(line) && !line.includes(".");
    const words = line.split(decimalComma ? /[\s;]+/ : /[\s,;]+/).filter(Boolean);
    const cells = words.map((word) => (/^no$/i.test(word) ? Number.NaN : parseCell(word, "either")));
    if (cells[0] === undefined) {
      const read = /^READ\s+([ST])/i.exec(line)?.[1].toUpperCase();
      if (read) for (const vector of words.slice(2)) errorCounts.set(Number(vector), read === "S" ? 1 : 2);
      timeLabel = /^LAB?E?L?\s+X\s+(.*)/i.exec(line)?.[1] ?? timeLabel;
    } else if (cells.every(Number.isNaN)) [caption, fresh] = ["", true];
    else {
      const place = `line ${index + 1} ("${excerpt(line)}")`;
      if (cells.includes(undefined)) throw unreadable(`${place} holds something that is not a number.`);
      if (rows.length > 0 && cells.length !== rows[0].length) {
        throw unreadable(`${place} has ${cells.length} values, but the rows above have ${rows[0].length}.`);
      }
      rows.push(cells as number[]);
      captions.push(caption);
      blocks.push((blocks.at(-1) ?? 0) + Number(fresh));
      fresh = false;
    }
  }
  if (wrapped) throw unreadable("truncated QDP: the last row is continued, but nothing follows.");
  if (rows.length === 0) throw unreadable("this QDP file holds no rows.");
  const width = rows[0].length;
  checkShape(rows.length, width, text.length);
  const vectors = [];
  for (let column = 0; column < width; ) {
    const length: number = 1 + (errorCounts.get(vectors.length + 1) ?? 0);
    if (column + length > width) throw unreadable(`the READ commands need more than the ${width} values in a row.`);
    const [values, ...errors] = Array.from({ length }, (_, offset) =>
      Float64Array.from(rows, (row) => row[column + offset]),
    );
    vectors.push({ values, errors });
    column += length;
  }
  return { vectors, captions, blocks, comments, timeLabel };
}

/** Every value in a row, as col1, col2 and so on. */
export function qdpTable({ vectors }: Qdp): Table {
  const columns = vectors.flatMap(({ values, errors }) => [values, ...errors]);
  return new Table(columns.map((values, column) => ({ name: `col${column + 1}`, values })));
}
