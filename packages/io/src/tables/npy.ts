import { type Column, Table } from "@flarescope/core";
import { decodeText, viewOf } from "../bytes/pieces.ts";
import { excerpt, unreadable } from "../errors.ts";
import { checkShape } from "../limits.ts";
import { uniqueNames } from "../text/header.ts";
import { fromDigits } from "./integers.ts";

type Getter = (view: DataView, at: number, little: boolean) => number | bigint;

const GETTERS: Readonly<Record<string, Getter>> = {
  b1: (view, at) => view.getUint8(at),
  u1: (view, at) => view.getUint8(at),
  i1: (view, at) => view.getInt8(at),
  u2: (view, at, little) => view.getUint16(at, little),
  i2: (view, at, little) => view.getInt16(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  u8: (view, at, little) => view.getBigUint64(at, little),
  i8: (view, at, little) => view.getBigInt64(at, little),
  f4: (view, at, little) => view.getFloat32(at, little),
  f8: (view, at, little) => view.getFloat64(at, little),
};

function itemBytes(descr: string): number {
  if (!/^[<>|=]([SU][1-9]\d*|b1|[iu][1248]|f[48])$/.test(descr)) {
    throw unreadable(`npy type ${excerpt(descr)} is not supported. Save numbers or fixed-width text, not objects.`);
  }
  return Number(descr.slice(2)) * (descr[1] === "U" ? 4 : 1);
}

function readColumn(name: string, descr: string, data: Uint8Array, stride: number, length: number): Column {
  const [view, little, kind, size] = [viewOf(data), descr[0] !== ">", descr[1], itemBytes(descr)];
  if (kind === "S" || kind === "U") {
    const cell = (at: number) => {
      if (kind === "S") return decodeText(data.subarray(at, at + size));
      const codes = Array.from({ length: size / 4 }, (_, place) => view.getUint32(at + 4 * place, little));
      return codes.map((code) => String.fromCodePoint(code > 0x10ffff ? 0xfffd : code)).join("");
    };
    return { name, values: Array.from({ length }, (_, row) => cell(row * stride).split("\0", 1)[0]) };
  }
  const get = GETTERS[descr.slice(1)];
  if (kind !== "f") {
    return {
      name,
      values: fromDigits(
        name,
        Array.from({ length }, (_, row) => String(get(view, row * stride, little))),
      ),
    };
  }
  const values = new (size === 4 ? Float32Array : Float64Array)(length);
  for (let row = 0; row < length; row++) values[row] = get(view, row * stride, little) as number;
  return { name, values };
}

/** A one- or two-dimensional NumPy array, or an array of records. */
export function readNpy(bytes: Uint8Array): Table {
  if (bytes.length < 12) throw unreadable("truncated npy: the header is cut short.");
  const start = bytes[6] === 1 ? 10 + viewOf(bytes).getUint16(8, true) : 12 + viewOf(bytes).getUint32(8, true);
  const header = decodeText(bytes.subarray(10, Math.min(start, 1 << 20)));
  const shape = /'shape': *\(([\d, L]*)\)/.exec(header)?.[1].match(/\d+/g)?.map(Number);
  const descr = /'descr': *(?:'([^']*)'|\[(.*)\])/.exec(header);
  if (!shape || !descr) throw unreadable("corrupt npy: the header gives no shape or no type.");
  const records = descr[2] === undefined ? undefined : [...descr[2].matchAll(/\('([^']*)', *'([^']*)'(\))?/g)];
  if (shape.length > (records ? 1 : 2) || records?.some((field) => !field[3])) {
    throw unreadable(`an npy array of shape (${shape.join(", ")})${records ? " of nested records" : ""} is no table.`);
  }
  const [rows, width = 1] = shape;
  checkShape(0, width, bytes.length);
  const types = records?.map((field) => field[2]) ?? new Array<string>(width).fill(descr[1]);
  const sizes = types.map(itemBytes);
  const rowBytes = sizes.reduce((sum, size) => sum + size, 0);
  const data = bytes.subarray(start);
  if (rows * rowBytes > data.length) {
    throw unreadable(
      `truncated npy: the header declares ${rows * rowBytes} bytes of data, but the file holds ${data.length}.`,
    );
  }
  const byColumn = !records && /'fortran_order': *True/.test(header);
  let offset = 0;
  return new Table(
    uniqueNames(types.map((_, column) => records?.[column][1] ?? "")).map((name, column) => {
      const own = data.subarray(byColumn ? offset * rows : offset);
      offset += sizes[column];
      return readColumn(name, types[column], own, byColumn ? sizes[column] : rowBytes, rows);
    }),
  );
}
