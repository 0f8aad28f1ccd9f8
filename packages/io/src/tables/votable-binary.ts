import { decodeText, viewOf } from "../bytes/pieces.ts";
import { excerpt, unreadable } from "../errors.ts";

export interface VoField {
  readonly datatype: string;
  readonly arraysize?: string;
}

interface VoType {
  readonly bytes: number;
  get(view: DataView, at: number): string | number | bigint;
}

const TYPES: ReadonlyMap<string, VoType> = new Map<string, VoType>([
  ["boolean", { bytes: 1, get: (view, at) => String.fromCharCode(view.getUint8(at)).replace("\0", "").trim() }],
  ["bit", { bytes: 1 / 8, get: (view, at) => Number((view.getUint8(at) & (128 >> ((at % 1) * 8))) > 0) }],
  ["unsignedByte", { bytes: 1, get: (view, at) => view.getUint8(at) }],
  ["char", { bytes: 1, get: (view, at) => view.getUint8(at) }],
  ["unicodeChar", { bytes: 2, get: (view, at) => String.fromCharCode(view.getUint16(at)) }],
  ["short", { bytes: 2, get: (view, at) => view.getInt16(at) }],
  ["int", { bytes: 4, get: (view, at) => view.getInt32(at) }],
  ["long", { bytes: 8, get: (view, at) => view.getBigInt64(at) }],
  ["float", { bytes: 4, get: (view, at) => view.getFloat32(at) }],
  ["double", { bytes: 8, get: (view, at) => view.getFloat64(at) }],
  ["floatComplex", { bytes: 8, get: (view, at) => `${view.getFloat32(at)} ${view.getFloat32(at + 4)}` }],
  ["doubleComplex", { bytes: 16, get: (view, at) => `${view.getFloat64(at)} ${view.getFloat64(at + 8)}` }],
]);

function layoutOf({ datatype, arraysize = "1" }: VoField) {
  const type = TYPES.get(datatype);
  const axes = arraysize.split("x");
  const variable = arraysize.endsWith("*");
  const fixed = axes.slice(0, variable ? -1 : undefined).reduce((product, axis) => product * Number(axis), 1);
  if (!type || !Number.isInteger(fixed) || fixed < 1) {
    throw unreadable(
      `corrupt VOTable: a field has datatype "${excerpt(String(datatype))}" and arraysize "${excerpt(arraysize)}".`,
    );
  }
  return { datatype, type, variable, fixed };
}

/** The cells of a BINARY or BINARY2 stream, column by column, as TABLEDATA would spell them. */
export function readStream(base64: string, fields: readonly VoField[], hasNullFlags: boolean): string[][] {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  const view = viewOf(bytes);
  const layouts = fields.map(layoutOf);
  const columns = fields.map((): string[] => []);
  let at = 0;
  const take = (length: number) => {
    at += Math.ceil(length);
    if (at > bytes.length)
      throw unreadable(`truncated VOTable: the stream ends inside row ${columns[columns.length - 1].length + 1}.`);
    return at - Math.ceil(length);
  };
  while (at < bytes.length) {
    const flags = take(hasNullFlags ? fields.length / 8 : 0);
    for (const [column, { datatype, type, variable, fixed }] of layouts.entries()) {
      const length = variable ? fixed * view.getUint32(take(4)) : fixed;
      const start = take(length * type.bytes);
      const items = () => Array.from({ length }, (_, item) => type.get(view, start + item * type.bytes));
      let cell: string;
      if (hasNullFlags && bytes[flags + (column >> 3)] & (128 >> (column % 8))) cell = "";
      else if (datatype === "char") cell = decodeText(bytes.subarray(start, at));
      else if (datatype === "bit" && length === 1) cell = bytes[start] ? "1" : "0";
      else cell = items().join(datatype === "unicodeChar" ? "" : " ");
      columns[column].push(cell.split("\0", 1)[0].trim());
    }
  }
  return columns;
}
