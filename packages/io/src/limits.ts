import { FlarescopeError } from "@flarescope/core";

const MIB = 1 << 20;

/** What the readers refuse to go beyond. Each is well above real files. */
export const LIMITS = {
  /** One file or archive member, after decompression. */
  fileBytes: 2047 * MIB,
  /** A FITS table that is not compressed, read in blocks from a `ByteSource`. */
  blockFileBytes: 16_384 * MIB,
  /** One FITS header. */
  headerBytes: 64 * MIB,
  /** The cells of one table, */
  cells: 2_000_000_000,
  /** and those of a FITS table that hold text, which must fit in the engine's own heap. */
  textCells: 50_000_000,
  /** One text file. Engines hold no longer string. */
  textBytes: 500 * MIB,
  /** Compressed data may always expand to this many bytes, */
  expandedBytes: 128 * MIB,
  /** and beyond that to this many times their size. */
  expansion: 30,
  columns: 20_000,
  /** Bins made from an event list. */
  eventBins: 10_000_000,
} as const;

/** The most bytes that so many compressed bytes may stand for. */
export function expansionLimit(compressedBytes: number): number {
  return Math.min(LIMITS.fileBytes, Math.max(LIMITS.expandedBytes, LIMITS.expansion * compressedBytes));
}

export function mebibytes(bytes: number): string {
  return `${Math.ceil(bytes / MIB)} MiB`;
}

export function checkSize(what: string, bytes: number, limit: number): void {
  if (bytes <= limit) return;
  throw new FlarescopeError("too-large", `${what} takes ${mebibytes(bytes)}; the limit is ${mebibytes(limit)}.`);
}

/** Refuses a table whose declared shape is out of all proportion to the bytes that hold it. */
export function checkShape(rows: number, columns: number, fileBytes: number): void {
  if (columns > LIMITS.columns) {
    throw new FlarescopeError("too-large", `the table has ${columns} columns; the limit is ${LIMITS.columns}.`);
  }
  if (rows * columns > Math.max(LIMITS.expandedBytes, LIMITS.expansion * fileBytes) / 4) {
    throw new FlarescopeError("too-large", `${fileBytes} bytes claim to hold ${rows} rows of ${columns} columns.`);
  }
  checkCells("cells", rows * columns, LIMITS.cells);
}

export function checkCells(what: string, cells: number, limit: number): void {
  if (cells <= limit) return;
  throw new FlarescopeError("too-large", `the table has ${cells} ${what}; the limit is ${limit}. Keep fewer columns.`);
}
