import { spells } from "../bytes/pieces.ts";
import type { Extent } from "../bytes/source.ts";
import { listNames, unreadable, unsuited } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { BLOCK, Header } from "./header.ts";

/** One header and its data. */
export interface Hdu {
  /** 0 for the primary. */
  readonly index: number;
  /** EXTNAME in upper case, or "". */
  readonly name: string;
  readonly kind: "binary" | "ascii" | "other";
  readonly header: Header;
  readonly data: Extent;
}

const KINDS: Readonly<Record<string, Hdu["kind"]>> = { BINTABLE: "binary", A3DTABLE: "binary", TABLE: "ascii" };

/** A keyword that gives a length. */
export function countKeyword(header: Header, index: number, keyword: string, fallback?: number): number {
  const value = header.number(keyword) ?? fallback;
  if (value !== undefined && Number.isInteger(value) && value >= 0) return value;
  throw unreadable(`corrupt FITS: ${keyword} of HDU ${index} is ${value ?? "missing"}, where a count must be.`);
}

function dataBytes(header: Header, index: number): number {
  const axes = countKeyword(header, index, "NAXIS");
  if (axes === 0) return 0;
  const bits = Math.abs(header.number("BITPIX") ?? 0);
  if (![8, 16, 32, 64].includes(bits)) throw unreadable(`corrupt FITS: HDU ${index} has no valid BITPIX.`);
  let values = 1;
  for (let axis = 1; axis <= axes; axis++) values *= countKeyword(header, index, `NAXIS${axis}`);
  return (bits / 8) * countKeyword(header, index, "GCOUNT", 1) * (countKeyword(header, index, "PCOUNT", 0) + values);
}

/** Every HDU of a file, each checked to lie inside it. */
export function readHdus(file: Extent): Hdu[] {
  const hdus: Hdu[] = [];
  let at = 0;
  do {
    const index = hdus.length;
    const header = new Header(file, at, index);
    const length = dataBytes(header, index);
    const left = Math.max(0, file.length - header.end);
    if (!(length <= left)) {
      throw unreadable(`truncated FITS: HDU ${index} declares ${length} bytes of data, but the file holds ${left}.`);
    }
    const name = header.text("EXTNAME")?.toUpperCase() ?? "";
    const kind = KINDS[header.text("XTENSION")?.toUpperCase() ?? ""] ?? "other";
    hdus.push({ index, name, kind, header, data: file.part(header.end, length) });
    at = header.end + Math.ceil(length / BLOCK) * BLOCK;
  } while (spells(file.bytes(at, 8), "XTENSION"));
  // Padding after the last HDU is harmless. Anything else may have been the good time intervals.
  if (file.bytes(at, LIMITS.headerBytes).some((byte) => byte > 32)) {
    throw unreadable(`corrupt FITS: no HDU starts at byte ${at}, after HDU ${hdus.length - 1}.`);
  }
  return hdus;
}

export function labelOf({ name, index }: Hdu): string {
  return name || `HDU ${index}`;
}

/** The table that a user asked for, by name or by number. */
export function chooseHdu(tables: readonly Hdu[], wanted: string | number): Hdu {
  const key = String(wanted).toUpperCase();
  const chosen = tables.find(({ name, index }) => name === key || String(index) === key);
  if (chosen) return chosen;
  throw unsuited(
    `no table ${wanted} (found ${listNames(tables.map(({ index, name }) => `${index} ${name}`.trim()))}).`,
  );
}
