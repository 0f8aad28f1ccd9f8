import { FlarescopeError } from "@flarescope/core";
import { gunzip } from "#gunzip";
import { asCorrupt, unreadable } from "../errors.ts";
import { checkSize, expansionLimit, LIMITS, mebibytes } from "../limits.ts";
import { decodeText, spells } from "./pieces.ts";

type BinaryFormat = "FITS" | "Parquet" | "Arrow" | "npy";
type TextFormat = "VOTable" | "ECSV" | "MRT" | "QDP" | "text";

/** A file's content, decompressed, and what kind of file it is. */
export type Opened =
  | { readonly format: BinaryFormat; readonly bytes: Uint8Array }
  | { readonly format: TextFormat; readonly text: string };

/** The content of a file. A string is taken as the text itself, not as a path. */
export type FileContent = Uint8Array | ArrayBuffer | string;

export const FITS_SIGNATURE = "SIMPLE  =";

const SIGNATURES: readonly (readonly [string, BinaryFormat])[] = [
  [FITS_SIGNATURE, "FITS"],
  ["PAR1", "Parquet"],
  ["ARROW1", "Arrow"],
  ["\xff\xff\xff\xff", "Arrow"],
  ["\x93NUMPY", "npy"],
];

const FOREIGN: readonly (readonly [string, string])[] = [
  ["PK\x03\x04", "a zip file, such as a workbook or .npz. Unpack it, or save the sheet as CSV"],
  ["BZh91AY", "bzip2 data. Decompress it first"],
  ["\xfd7zXZ", "xz data. Decompress it first"],
  ["\x1f\x9d", "Unix compress (.Z) data. Decompress it first"],
  ["\x89HDF", "an HDF5 file. Save the table as FITS, Parquet or CSV"],
  ["%PDF", "a PDF document, not data"],
  ["\x89PNG", "a picture, not data"],
];

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export function gzipBomb(compressedBytes: number, limit: number): FlarescopeError {
  const growth = `${compressedBytes} bytes of gzip data expand past the limit of ${mebibytes(limit)}`;
  return new FlarescopeError("too-large", `${growth}. If the file is sound, decompress it first.`);
}

async function decompress(bytes: Uint8Array): Promise<Uint8Array> {
  if (bytes.length < 18) throw unreadable("truncated gzip data.");
  const limit = expansionLimit(bytes.length);
  const expanded = await gunzip(bytes, limit).catch((error) => {
    throw asCorrupt("gzip data", error);
  });
  if (!expanded) throw gzipBomb(bytes.length, limit);
  return expanded;
}

function textFormat(text: string): TextFormat {
  const head = text.slice(0, 1 << 16);
  if (/^\s*(<!doctype html|<html)/i.test(head)) throw unreadable("this is a web page, not data. Did a download fail?");
  if (/^\s*<(\?xml|!--|!DOCTYPE|(\w+:)?VOTABLE)/i.test(head)) return "VOTable";
  if (/^\s*# %ECSV/.test(head)) return "ECSV";
  if (/^Byte-by-byte Description/im.test(head)) return "MRT";
  if (/^[ \t]*(READ[ \t]+[ST]E?R*[ \t]+\d|NO[ \t]+NO[ \t]+NO\b)/im.test(head)) return "QDP";
  return "text";
}

/** Formats are known by their content, never by a file's name. */
export async function openContent(content: FileContent): Promise<Opened> {
  if (typeof content === "string") return { format: textFormat(content), text: content.replace(/^\ufeff/, "") };
  const stored = content instanceof Uint8Array ? content : new Uint8Array(content);
  const bytes = isGzip(stored) ? await decompress(stored) : stored;
  if (bytes.length === 0) throw unreadable("the file is empty.");
  for (const [signature, format] of SIGNATURES) if (spells(bytes, signature)) return { format, bytes };
  for (const [signature, kind] of FOREIGN) if (spells(bytes, signature)) throw unreadable(`this is ${kind}.`);
  if (spells(bytes, "ustar", 257)) throw unreadable("this is a tar archive. Give it a name that ends in .tar.");
  if (bytes.subarray(0, 4096).includes(0)) {
    throw unreadable("this is neither UTF-8 text nor FITS, Parquet, Arrow or npy. If it is text, save it as UTF-8.");
  }
  checkSize("the text", bytes.length, LIMITS.textBytes);
  const text = decodeText(bytes);
  return { format: textFormat(text), text };
}
