import { gunzipSync, gzipSync } from "node:zlib";
import { test } from "uvu";
import * as assert from "uvu/assert";
import * as browser from "../../src/bytes/gunzip.browser.ts";
import { archiveMembers, readCurves, readTable } from "../../src/index.ts";
import { assertRefused, fixture } from "../fixtures.ts";

async function members(bytes) {
  const names = [];
  for await (const { name } of archiveMembers(new Blob([bytes]).stream(), "x.tar")) names.push(name);
  return names;
}

test("a tar archive gives its data files, and those of archives inside it", async () => {
  const names = [`x.tar/${"deep/".repeat(25)}a.csv`, "x.tar/inner.TAR/b.csv"];
  assert.equal(await members(fixture("archive.tar.gz")), names);
  assert.equal(await members(gunzipSync(fixture("archive.tar.gz"))), names);
});

test("a truncated archive is an error, not a shorter list", async () => {
  const packed = fixture("archive.tar.gz");
  for (const bytes of [packed.subarray(0, 150), gunzipSync(packed).subarray(0, 1545), Buffer.alloc(2000, "no tar")]) {
    await assertRefused(members(bytes), "unreadable", /^x.tar: truncated or corrupt tar/);
  }
});

test("broken files are refused by name and cause", async () => {
  const packed = fixture("tess.fits.gz");
  const fits = gunzipSync(packed);
  const claiming = Buffer.from(
    fits.toString("latin1").replace(/(NAXIS2 {2}=) +24/, "$1          99999999999"),
    "latin1",
  );
  const cases = [
    [packed.subarray(0, 500), /^f: truncated or corrupt gzip/],
    [Buffer.from(packed).fill(0, packed.length - 8, packed.length - 4), /^f: truncated or corrupt gzip/],
    [fits.subarray(0, 4000), /^f: truncated FITS: the header of HDU 1/],
    [fits.subarray(0, 5800), /^f: truncated FITS: HDU 1 declares 576 bytes/],
    [claiming, /^f: truncated FITS: HDU 1 declares 2399999999976 bytes/],
    [new Uint8Array(0), /^f: the file is empty/],
    [Buffer.from("<!DOCTYPE html><p>404"), /web page/],
    [Buffer.from("time,rate\n0,1", "utf16le"), /save it as UTF-8/],
    [gunzipSync(fixture("catalogue.parquet.gz")).subarray(0, 300), /^f: truncated or corrupt Parquet/],
    [gunzipSync(fixture("catalogue.arrow.gz")).subarray(0, 300), /^f: truncated or corrupt Arrow/],
  ];
  for (const [bytes, pattern] of cases) await assertRefused(readCurves(bytes, { name: "f" }), "unreadable", pattern);
});

test("a gzip bomb is stopped at the limit", async () => {
  const bomb = Buffer.concat(new Array(2000).fill(gzipSync(Buffer.alloc(1 << 20))));
  await assertRefused(readTable(bomb, { name: "f" }), "too-large", /^f: .* past the limit of 128 MiB/);
});

test("the browser's gunzip gives the same bytes, and keeps to its limit", async () => {
  const packed = fixture("tess.fits.gz");
  assert.ok(gunzipSync(packed).equals(await browser.gunzip(packed, 1 << 20)));
  assert.is(await browser.gunzip(packed, 1000), undefined);
});

test.run();
