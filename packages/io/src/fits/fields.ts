import { excerpt, unreadable } from "../errors.ts";
import { countKeyword, type Hdu } from "./hdus.ts";

/** One column of a FITS table. */
export interface Field {
  /** From 1, as in the keywords. */
  readonly number: number;
  readonly name: string;
  /** The letter of TFORM, or "N" for a number written out in an ASCII table. */
  readonly type: string;
  /** Elements in each cell. */
  readonly repeat: number;
  readonly offset: number;
  /** For a variable-length column: the letter of its elements. */
  readonly heapType?: string;
  /** For a number in an ASCII table: the decimals implied where it has no point. */
  readonly decimals?: number;
}

export const ELEMENT_BYTES: Readonly<Record<string, number>> = {
  ...{ X: 1 / 8, L: 1, B: 1, A: 1, I: 2, J: 4, K: 8, E: 4, D: 8 },
  ...{ C: 8, M: 16, P: 8, Q: 16 },
};

export function readFields({ header, index, kind }: Hdu, rowBytes: number): Field[] {
  const fields: Field[] = [];
  const count = countKeyword(header, index, "TFIELDS");
  let end = 0;
  for (let number = 1; number <= count; number++) {
    const name = header.text(`TTYPE${number}`) ?? `col${number}`;
    const form = header.text(`TFORM${number}`)?.toUpperCase() ?? "";
    const parts = (kind === "ascii" ? /^([AIFED])(\d+)(?:\.(\d+))?/ : /^(\d*)([XLBAIJKEDCM]|[PQ](?=(.)))/).exec(form);
    if (!parts) throw unreadable(`corrupt FITS: TFORM${number} of HDU ${index} is "${excerpt(form)}".`);
    if (kind === "ascii") {
      const offset = Math.max(0, countKeyword(header, index, `TBCOL${number}`) - 1);
      const [type, repeat] = [parts[1] === "A" ? "A" : "N", Number(parts[2])];
      fields.push({
        number,
        name,
        type,
        repeat,
        offset,
        decimals: parts[1] === "I" ? undefined : Number(parts[3] ?? 0),
      });
      end = Math.max(end, offset + repeat);
    } else {
      const [type, repeat] = [parts[2], Number(parts[1] || 1)];
      // A complex number is read as a pair.
      const pair = { C: "E", M: "D" }[type];
      fields.push({
        number,
        name,
        type: pair ?? type,
        repeat: pair ? 2 * repeat : repeat,
        offset: end,
        heapType: parts[3],
      });
      end += Math.ceil(repeat * ELEMENT_BYTES[type]);
    }
  }
  if (kind === "ascii" ? end > rowBytes : end !== rowBytes) {
    throw unreadable(`corrupt FITS: the columns of HDU ${index} take ${end} bytes a row, but NAXIS1 is ${rowBytes}.`);
  }
  return fields.filter(({ repeat }) => repeat > 0);
}
