import { type Column, type ColumnValues, type NumberValues, Table } from "@flarescope/core";
import { unreadable } from "../errors.ts";
import { checkShape } from "../limits.ts";
import { isIdentifier } from "../tables/integers.ts";
import { uniqueNames } from "../text/header.ts";
import type { Field } from "./fields.ts";
import { chooseHdu, readHdus } from "./hdus.ts";
import { FitsTable } from "./table.ts";

/** Rows are decoded in runs of this many bytes, which stay in the cache while every column takes its share. */
const RUN_BYTES = 1 << 17;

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

/** Any one element of a field as text, with "" where it is missing. */
export function fieldText(table: FitsTable, field: Field, element = 0): string[] {
  if (field.heapType) return table.lists(field);
  if (field.type === "A" || field.type === "N") return table.strings(field);
  if (field.type === "K") return table.integers(field, element);
  return Array.from(table.numbers(field, element), (value) => (Number.isNaN(value) ? "" : String(value)));
}

function valuesOf(table: FitsTable, { field, element, name, numbers }: Part): ColumnValues {
  if (!numbers) return fieldText(table, field);
  const values = field.type === "K" ? table.numbers(field, element) : table.scale(field, numbers);
  const whole = "BIJK".includes(field.type) || (field.type === "N" && field.decimals === undefined);
  const identifies = whole && Number(table.keyword("TSCAL", field) ?? 1) === 1 && isIdentifier(name, values);
  return identifies ? fieldText(table, field, element) : values;
}

/** The first table of a file, or the one asked for. A vector column becomes NAME_1, NAME_2 and so on. */
export function readFitsTable(bytes: Uint8Array, wanted?: string | number): Table {
  const tables = readHdus(bytes).filter(({ kind }) => kind !== "other");
  if (tables.length === 0) throw unreadable("this FITS file holds no table, only an image or a header.");
  const table = new FitsTable(wanted === undefined ? tables[0] : chooseHdu(tables, wanted));
  const { fields, rowCount } = table;
  checkShape(
    rowCount,
    fields.reduce((count, field) => count + elementCount(field), 0),
    bytes.length,
  );
  const parts = fields.flatMap((field) => partsOf(table, field));
  const run = Math.ceil(RUN_BYTES / table.rowBytes);
  for (let first = 0; first < rowCount; first += run) {
    const end = Math.min(first + run, rowCount);
    for (const { field, element, numbers } of parts) if (numbers) table.decode(field, element, numbers, first, end);
  }
  const names = uniqueNames(parts.map(({ name }) => name));
  return new Table(
    parts.map((part, index): Column => {
      const unit = table.keyword("TUNIT", part.field);
      return { name: names[index], values: valuesOf(table, part), ...(unit && { unit }) };
    }),
  );
}
