import { gunzipSync } from "node:zlib";
import { Table } from "@flarescope/core";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readTable, TABLE_FORMATS, writeTable } from "../../src/index.ts";
import { assertRefused, columnsOf, fixture } from "../fixtures.ts";

const CATALOGUE = {
  name: ["4XMM J0119", "GSN 069", "a,b"],
  obs_id: ["0123700101", "0831790701", "0000000001"],
  source: ["201237001010001", "9007199254740993", "3"],
  flux: [1.25e-14, Number.NaN, 3e47],
  count: [1, -2, 30000],
  ratio: [0.5, 0.25, -1.5],
};

const WRITTEN =
  "csv ecsv mrt fits ascii.fits tabledata.vot binary.vot binary2.vot npy parquet zstd.parquet arrow lz4.arrow zstd.arrow";
for (const ending of WRITTEN.split(" ")) {
  test(`reads a catalogue that Python wrote as ${ending}`, async () => {
    assert.equal(columnsOf(await readTable(fixture(`catalogue.${ending}.gz`))), CATALOGUE);
  });
}

for (const format of Object.keys(TABLE_FORMATS)) {
  test(`reads back what it writes as ${format}`, async () => {
    const columns = {
      ...CATALOGUE,
      note: ["=1+1", 'say "<no>" & go', ""],
      edge: [Number.NEGATIVE_INFINITY, 5e-324, 0.1],
    };
    assert.equal(columnsOf(await readTable(await writeTable(Table.fromColumns(columns), format))), columns);
  });
}

test("reads every kind of FITS column", async () => {
  assert.equal(columnsOf(await readTable(fixture("odd-columns.fits.gz"))), {
    ...{ unsigned: [0, 65535], huge: ["1", "18446744073709551615"], gappy: [Number.NaN, 7], scaled: [10.5, 11.5] },
    ...{ bits_1: [1, 0], bits_2: [0, 1], bits_3: [1, 1], logical: [1, 0] },
    ...{ vector_1: [1, 3], vector_2: [2, 4], list: ["1.5", "2.5 3.5"] },
  });
});

/** A source over some bytes that notes the largest read. */
function sourceOf(bytes) {
  const source = { size: bytes.length, largest: 0 };
  source.read = (buffer, position) => {
    assert.ok(position + buffer.length <= bytes.length, "read past the end");
    source.largest = Math.max(source.largest, buffer.length);
    buffer.set(bytes.subarray(position, position + buffer.length));
  };
  return source;
}

test("a source gives the same table as its bytes, in any format", async () => {
  for (const name of ["odd-columns.fits.gz", "catalogue.ascii.fits.gz", "catalogue.fits.gz", "catalogue.csv.gz"]) {
    const wanted = columnsOf(await readTable(fixture(name)));
    for (const bytes of [fixture(name), gunzipSync(fixture(name))]) {
      assert.equal(columnsOf(await readTable(sourceOf(bytes))), wanted);
    }
  }
});

test("a long FITS table is read in small blocks, with every row in its place", async () => {
  const length = 50_003;
  const table = Table.fromColumns({
    name: Array.from({ length }, (_, row) => `s${row}`),
    single: Float32Array.from({ length }, (_, row) => row / 7),
    double: Float64Array.from({ length }, (_, row) => -row / 3),
  });
  const bytes = await writeTable(table, "fits");
  const source = sourceOf(bytes);
  for (const content of [bytes, source]) assert.equal(columnsOf(await readTable(content)), columnsOf(table));
  assert.ok(source.largest < bytes.length / 3);
  await assertRefused(readTable(sourceOf(bytes.subarray(0, 500_000))), "unreadable", /truncated FITS/);
});

test("a header longer than the first block that is read keeps its keywords", async () => {
  const bytes = gunzipSync(fixture("catalogue.fits.gz"));
  const history = Buffer.from("HISTORY".padEnd(80).repeat(36 * 40));
  const padded = Buffer.concat([bytes.subarray(0, 2960), history, bytes.subarray(2960)]);
  for (const content of [padded, sourceOf(padded)]) assert.equal(columnsOf(await readTable(content)), CATALOGUE);
});

test("reads a big-endian npy array stored by column", async () => {
  assert.equal(columnsOf(await readTable(fixture("fortran.npy.gz"))), { col1: [1, 4], col2: [2, 5], col3: [3, 6] });
});

test.run();
