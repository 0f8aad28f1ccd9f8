import { type Column, type NumberValues, Table } from "@flarescope/core";
import { type FloatColumn, unpackFloats } from "@flarescope/core/byte-order";
import type { Extent } from "../bytes/source.ts";
import { unreadable } from "../errors.ts";
import { checkCells, checkShape, LIMITS } from "../limits.ts";
import { isIdentifier } from "../tables/integers.ts";
import { uniqueNames } from "../text/header.ts";
import type { Field } from "./fields.ts";
import { chooseHdu, readHdus } from "./hdus.ts";
import { FitsTable } from "./table.ts";

/** One element of a field, which becomes one column. */
interface Part {
  readonly field: Field;
  readonly element: number;
  readonly name: string;
  readonly numbers?: NumberValues;
}

function partsOf(table: FitsTable, field: Field): Part[] {
  const { name, type } = field;
  if (type === "A" || field.heapType) return [{ field, element: 0, name }];
  const single = type === "E" && !table.keyword("TSCAL", field) && !table.keyword("TZERO", field);
  const length = elementCount(field);
  return Array.from({ length }, (_, element) => ({
    field,
    element,
    name: length > 1 ? `${name}_${element + 1}` : name,
    numbers: new (single ? Float32Array : Float64Array)(table.rowCount),
  }));
}

/** The numbers in each cell. Text counts as one. */
export function elementCount({ type, repeat, heapType }: Field): number {
  return type === "A" || type === "N" || heapType ? 1 : repeat;
}

function digitsOf(numbers: NumberValues): string[] {
  return Array.from(numbers, (value) => (Number.isNaN(value) ? "" : String(value)));
}

/** Whether a field's text comes from its bytes, and not from its numbers. */
function hasOwnText({ type, heapType }: Field): boolean {
  return "ANK".includes(type) || heapType !== undefined;
}

/** A field as text, with "" where it is missing. */
export function fieldText(table: FitsTable, field: Field): string[] {
  return hasOwnText(field) ? table.texts([table.cellReader(field)])[0] : digitsOf(table.numbers(field));
}

/** Floats that keep their width need only their bytes turned round, which SIMD does. */
function floatColumn({ field, element, numbers }: Part): FloatColumn | undefined {
  if (!numbers || !(numbers instanceof Float32Array || field.type === "D")) return undefined;
  return { offset: field.offset + element * numbers.BYTES_PER_ELEMENT, values: numbers };
}

function decodeNumbers(table: FitsTable, parts: readonly Part[]): void {
  const floats = parts.flatMap((part) => floatColumn(part) ?? []);
  const others = parts.filter((part) => !floatColumn(part));
  for (let first = 0; first < table.rowCount; first = table.run(first).end) {
    const run = table.run(first);
    unpackFloats(run.bytes, table.rowBytes, floats, first);
    for (const { field, element, numbers } of others) if (numbers) table.decode(run, field, element, numbers);
  }
  for (const { field, element, numbers } of parts) {
    if (numbers && table.needsDigits(field)) numbers.set(table.numbers(field, element));
    else if (numbers) table.scale(field, numbers);
  }
}

function isText(table: FitsTable, { field, name, numbers }: Part): boolean {
  if (!numbers) return true;
  const whole = "BIJK".includes(field.type) || (field.type === "N" && field.decimals === undefined);
  return whole && Number(table.keyword("TSCAL", field) ?? 1) === 1 && isIdentifier(name, numbers);
}

/** The first table of a file, or the one asked for. A vector column becomes NAME_1, NAME_2 and so on. */
export function readFitsTable(file: Extent, wanted?: string | number): Table {
  const tables = readHdus(file).filter(({ kind }) => kind !== "other");
  if (tables.length === 0) throw unreadable("this FITS file holds no table, only an image or a header.");
  const table = new FitsTable(wanted === undefined ? tables[0] : chooseHdu(tables, wanted));
  const { fields, rowCount } = table;
  checkShape(
    rowCount,
    fields.reduce((count, field) => count + elementCount(field), 0),
    file.length,
  );
  const parts = fields.flatMap((field) => partsOf(table, field));
  decodeNumbers(table, parts);
  const textParts = new Set(parts.filter((part) => isText(table, part)));
  checkCells("cells of text", textParts.size * rowCount, LIMITS.textCells);
  const spelled = [...textParts].filter(({ field }) => hasOwnText(field));
  const texts = table.texts(spelled.map(({ field, element }) => table.cellReader(field, element)));
  const names = uniqueNames(parts.map(({ name }) => name));
  return new Table(
    parts.map((part, index): Column => {
      const unit = table.keyword("TUNIT", part.field);
      const { numbers } = part;
      const isSpelled = !numbers || spelled.includes(part);
      const values = isSpelled ? texts[spelled.indexOf(part)] : textParts.has(part) ? digitsOf(numbers) : numbers;
      return { name: names[index], values, ...(unit && { unit }) };
    }),
  );
}
