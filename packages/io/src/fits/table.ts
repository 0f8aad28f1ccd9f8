import type { NumberValues } from "@flarescope/core";
import { decodeText, viewOf } from "../bytes/pieces.ts";
import { excerpt, unreadable } from "../errors.ts";
import { parseCell } from "../text/cells.ts";
import { DECODERS } from "./decode.ts";
import { ELEMENT_BYTES, type Field, readFields } from "./fields.ts";
import { countKeyword, type Hdu } from "./hdus.ts";

/** A binary or ASCII table whose columns are decoded only when asked for. */
export class FitsTable {
  readonly hdu: Hdu;
  readonly fields: readonly Field[];
  readonly rowCount: number;
  readonly rowBytes: number;
  readonly #view: DataView;

  constructor(hdu: Hdu) {
    const { header, index, data } = hdu;
    this.hdu = hdu;
    this.rowBytes = countKeyword(header, index, "NAXIS1");
    this.rowCount = this.rowBytes === 0 ? 0 : countKeyword(header, index, "NAXIS2");
    if (this.rowBytes * this.rowCount > data.length) {
      throw unreadable(`corrupt FITS: the ${this.rowCount} rows of HDU ${index} do not fit in its data.`);
    }
    this.fields = readFields(hdu, this.rowBytes);
    this.#view = viewOf(data);
  }

  keyword(stem: string, field: Field): string | undefined {
    return this.hdu.header.text(stem + field.number);
  }

  /** Stores one element of some rows, as the file holds it. `scale` then gives the true values. */
  decode(field: Field, element: number, values: NumberValues, first: number, end: number): void {
    const { type } = field;
    const start = first * this.rowBytes + field.offset + Math.floor(element * (ELEMENT_BYTES[type] ?? 0));
    if (type === "N") for (let row = first; row < end; row++) values[row] = this.#writtenNumber(field, row);
    else DECODERS[type === "X" ? "B" : type](this.#view, start, this.rowBytes, values, first, end);
    if (type === "X") for (let row = first; row < end; row++) values[row] = (values[row] >> (7 - (element % 8))) & 1;
  }

  /** Applies TNULL, TSCAL and TZERO in place. */
  scale<Values extends NumberValues>(field: Field, values: Values): Values {
    const { header } = this.hdu;
    const missing = "BIJK".includes(field.heapType ?? field.type) ? header.number(`TNULL${field.number}`) : undefined;
    const [factor, zero] = [header.number(`TSCAL${field.number}`) ?? 1, header.number(`TZERO${field.number}`) ?? 0];
    if (missing === undefined && factor === 1 && zero === 0) return values;
    for (let row = 0; row < values.length; row++) {
      values[row] = values[row] === missing ? Number.NaN : values[row] * factor + zero;
    }
    return values;
  }

  numbers(field: Field, element = 0, values: Float64Array = new Float64Array(this.rowCount)): Float64Array {
    if (field.type === "K" && this.keyword("TZERO", field) && !this.keyword("TSCAL", field)) {
      return Float64Array.from(this.integers(field, element), (digits) => (digits ? Number(digits) : Number.NaN));
    }
    this.decode(field, element, values, 0, this.rowCount);
    return this.scale(field, values);
  }

  /** 64-bit integers with every digit. */
  integers(field: Field, element = 0): string[] {
    const whole = (stem: string) => {
      const text = this.keyword(stem, field) ?? "";
      return /^[-+]?\d+$/.test(text) ? BigInt(text) : undefined;
    };
    const zero = whole("TZERO") ?? BigInt(Math.round(this.hdu.header.number(`TZERO${field.number}`) ?? 0));
    const missing = whole("TNULL");
    return Array.from({ length: this.rowCount }, (_, row) => {
      const stored = this.#view.getBigInt64(row * this.rowBytes + field.offset + 8 * element);
      return stored === missing ? "" : String(stored + zero);
    });
  }

  /** A column of characters. */
  strings(field: Field): string[] {
    return Array.from({ length: this.rowCount }, (_, row) =>
      this.#characters(row * this.rowBytes + field.offset, field.repeat),
    );
  }

  /** The cells of a variable-length column: characters, or numbers with spaces between. */
  lists(field: Field): string[] {
    const { header, data, index } = this.hdu;
    const type = field.heapType ?? "";
    const heap = header.number("THEAP") ?? this.rowBytes * this.rowCount;
    const descriptor = { ...field, type: field.type === "P" ? "J" : "K" };
    const [lengths, offsets] = [0, 1].map((element) => {
      const values = new Float64Array(this.rowCount);
      this.decode(descriptor, element, values, 0, this.rowCount);
      return values;
    });
    const [letter, perElement] = ({ C: ["E", 2], M: ["D", 2], X: ["B", 1 / 8] } as const)[type] ?? [type, 1];
    // Rows may share heap space, but not so much that a small file stands for a huge table.
    let budget = 16 * data.length;
    return Array.from(lengths, (length, row) => {
      const [start, count] = [heap + offsets[row], Math.ceil(length * perElement)];
      const bytes = count * ELEMENT_BYTES[letter];
      budget -= bytes;
      if (!(start >= 0 && bytes >= 0 && start + bytes <= data.length && budget >= 0) || /[PQ]/.test(letter)) {
        throw unreadable(
          `corrupt FITS: row ${row + 1} of column ${field.name} points outside the heap of HDU ${index}.`,
        );
      }
      if (letter === "A") return this.#characters(start, count);
      const values = new Float64Array(count);
      DECODERS[letter](this.#view, start, ELEMENT_BYTES[letter], values, 0, count);
      return this.scale(field, values).join(" ");
    });
  }

  #characters(start: number, length: number): string {
    const bytes = this.hdu.data.subarray(start, start + length);
    const end = bytes.indexOf(0);
    return decodeText(end < 0 ? bytes : bytes.subarray(0, end)).trim();
  }

  #writtenNumber(field: Field, row: number): number {
    const cell = this.#characters(row * this.rowBytes + field.offset, field.repeat);
    const value = /^\*+$/.test(cell) || cell === this.keyword("TNULL", field) ? Number.NaN : parseCell(cell);
    if (value === undefined)
      throw unreadable(`row ${row + 1} of column ${field.name} is "${excerpt(cell)}", not a number.`);
    return field.decimals && /^[-+]?\d+$/.test(cell) ? Number(`${cell}e-${field.decimals}`) : value;
  }
}
