import { FlarescopeError, type Table } from "@flarescope/core";
import { writeFits } from "../fits/write.ts";
import { writeCsv } from "../text/write.ts";
import { writeParquet } from "./columnar.ts";
import { writeEcsv } from "./ecsv.ts";
import { TABLE_FORMATS, type TableFormat } from "./formats.ts";
import { writeVotable } from "./votable.ts";

const WRITERS: Readonly<Record<TableFormat, (table: Table) => Uint8Array | Promise<Uint8Array>>> = {
  csv: writeCsv,
  tsv: (table) => writeCsv(table, { separator: "\t" }),
  fits: writeFits,
  votable: writeVotable,
  ecsv: writeEcsv,
  parquet: writeParquet,
};

/** The bytes of a file that holds the table. Text columns stay text in every format that has types. */
export async function writeTable(table: Table, format: TableFormat = "csv"): Promise<Uint8Array> {
  if (Object.hasOwn(WRITERS, format)) return WRITERS[format](table);
  throw new FlarescopeError(
    "invalid-option",
    `no table format ${format}. Use ${Object.keys(TABLE_FORMATS).join(", ")}.`,
  );
}
