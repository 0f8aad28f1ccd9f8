import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { FlarescopeError, type Table } from "@flarescope/core";
import { formatOfName, readTable, TABLE_FORMATS, type TableFormat, writeTable } from "@flarescope/io";
import { nameOf, STDIN, statsOf, withSource } from "./bytes.ts";
import { saveFile } from "./saved.ts";

/** A table from a file, or from stdin for "-". `catalogue.fits[2]` or `[NAME]` picks a FITS extension. */
export async function loadTable(path: string): Promise<Table> {
  const [, file = path, hdu] = (!statsOf(path) && /^(.+)\[([^\]]+)\]$/.exec(path)) || [];
  return withSource(file, (content) => readTable(content, { name: nameOf(file), hdu }));
}

/** Throws if writing to a path would replace one of the inputs, under any name. */
export function refuseOverwrite(path: string | undefined, inputs: readonly string[]): void {
  const target = path === undefined ? undefined : statsOf(path);
  if (!target?.isFile()) return;
  for (const input of inputs) {
    const source = statsOf(input) ?? statsOf(input.replace(/^@|\[[^\]]+\]$/, ""));
    if (source?.ino !== target.ino || source.dev !== target.dev) continue;
    throw new FlarescopeError("conflict", `${path} is an input, and would be overwritten. Write to another file.`);
  }
}

export interface SaveOptions {
  /** Default: by the file's ending, and CSV on stdout. */
  readonly format?: TableFormat;
  /** Files that must not be overwritten. */
  readonly inputs?: readonly string[];
}

function formatOfPath(path: string): TableFormat {
  const name = path.replace(/\.gz$/i, "");
  const format = /^(\.dat|\.out)?$/.test(extname(name)) ? "csv" : formatOfName(name);
  if (format) return format;
  const known = Object.keys(TABLE_FORMATS).join(", ");
  throw new FlarescopeError(
    "invalid-option",
    `${path}: cannot write a ${extname(name)} table. Give --format: ${known}.`,
  );
}

/** Writes a table to a file, gzipped if its name ends in .gz, or to stdout for "-" or no path. */
export async function saveTable(table: Table, path?: string, { format, inputs = [] }: SaveOptions = {}): Promise<void> {
  if (path === undefined || path === STDIN) {
    if (process.stdout.isTTY && (format === "fits" || format === "parquet")) {
      throw new FlarescopeError("invalid-option", `${format} is binary. Send it to a file, not to the terminal.`);
    }
    const bytes = await writeTable(table, format);
    return new Promise((done) => process.stdout.write(bytes, () => done()));
  }
  refuseOverwrite(path, inputs);
  const bytes = await writeTable(table, format ?? formatOfPath(path));
  await saveFile(path, /\.gz$/i.test(path) ? gzipSync(bytes) : bytes);
}
