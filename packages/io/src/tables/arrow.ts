// Loaded on demand. Its libraries are imported statically, since a bundle loses their exports in an import().
import { Table } from "@flarescope/core";
import { CompressionType, setCompressionCodec, tableFromIPC } from "@uwdata/flechette";
import { decompressZstd } from "hyparquet-compressors";
import lz4 from "lz4js";
import { asCorrupt } from "../errors.ts";
import { checkShape } from "../limits.ts";
import { valuesOf } from "./columnar.ts";

export function readArrow(bytes: Uint8Array): Table {
  // Nothing here writes Arrow.
  const encode = (plain: Uint8Array) => plain;
  setCompressionCodec(CompressionType.LZ4_FRAME, { encode, decode: (packed) => lz4.decompress(packed) });
  setCompressionCodec(CompressionType.ZSTD, { encode, decode: (packed) => decompressZstd(packed).slice() });
  try {
    const table = tableFromIPC(new Uint8Array(bytes), { useBigInt: true, useDate: true });
    checkShape(table.numRows, table.numCols, bytes.length);
    return new Table(
      table.names.map((name, column) => ({
        name: String(name),
        values: valuesOf(String(name), table.getChildAt(column).toArray(), false),
      })),
    );
  } catch (error) {
    throw asCorrupt("Arrow", error);
  }
}
