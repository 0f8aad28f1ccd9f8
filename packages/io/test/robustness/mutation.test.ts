import { readdirSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { FlarescopeError, Random } from "@flarescope/core";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readCurves, readTable } from "../../src/index.ts";
import { fixture } from "../fixtures.ts";

const ROUNDS = Number(process.env.MUTATIONS ?? 40);
const WORDS = ["-1", "0", "99999999999", "1E300", "1E-300", "NaN", "'", '"', "\n", ",", " ", "END     ", "9", "*"];

const names = readdirSync(new URL("../fixtures", import.meta.url)).filter(
  (name) => !/\.py|json|tar|parquet|arrow/.test(name),
);
const samples = {
  ...Object.fromEntries(names.map((name) => [name, gunzipSync(fixture(name))])),
  gzip: fixture("tess.fits.gz"),
  "long table": Buffer.from(
    "# x\nid;date;rate;err\na;2020-01-01;1,5;0,1\na;2020-01-02;2;1\nb;2020-01-01;3;1\nb;2020-01-02;3;1\n",
  ),
  "bare columns": Buffer.from("0 50 1.5 0.1 1\n100 50 2.5 0.1 1\n200 50 1.5 0.1 0.5\n300 50 1 0.1 1\n"),
  qdp: Buffer.from("READ SERR 1 2\n! a\n0 50 1.5-\n 0.1 1\nNO NO NO\n100 50 2.5 0.1 1\n200 50 2.5 0 1\n"),
};

function mutate(original, random) {
  const below = (limit) => random.below(limit);
  const bytes = Buffer.from(original);
  // Most of a FITS file is padding, so changes are aimed at the values of its keywords as well.
  const values = [...original.toString("latin1").matchAll(/= +'?(?=\S)/g)].map(
    (match) => match.index + match[0].length,
  );
  for (let changes = 1 + below(3); changes > 0; changes--) {
    const at = values.length > 0 && below(3) > 0 ? values[below(values.length)] : below(bytes.length);
    if (below(3) === 0) bytes[at] = below(256);
    else bytes.write(WORDS[below(WORDS.length)], at, "latin1");
  }
  return below(8) === 0 ? bytes.subarray(0, below(bytes.length)) : bytes;
}

for (const [name, original] of Object.entries(samples)) {
  test(`a damaged ${name} gives a modest result or our own error`, async () => {
    const random = new Random(1).fork(name);
    const refuse = (error) =>
      assert.ok(
        error instanceof FlarescopeError && !/Cannot read|not a function|Invalid (typed )?array/.test(error.message),
        error.stack,
      );
    for (let round = 0; round < ROUNDS; round++) {
      const bytes = mutate(original, random);
      await readTable(bytes).then(
        (table) => assert.ok(table.rowCount * table.columns.length <= 8 * original.length),
        refuse,
      );
      await readCurves(bytes).then(
        ([{ curve }]) => assert.ok(curve.time.length > 0 && curve.time.every(Number.isFinite)),
        refuse,
      );
    }
  });
}

test.run();
