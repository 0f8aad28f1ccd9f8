import { Table } from "@flarescope/core";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { summariseCells } from "../../src/data/cells.ts";
import { chooseRows, MOST_ROWS } from "../../src/report/choose-rows.ts";

test("a report of a million curves holds the top, the labelled, and every cell", () => {
  const units = new Int32Array(1e6).map((_, row) => (row === 999_999 ? 1800 : row % 1800));
  const rows = chooseRows(units, [500_000]);
  assert.is(rows.length, MOST_ROWS);
  assert.equal(rows.slice(0, 1000), [...Array(1000).keys()]);
  assert.ok(rows.includes(500_000));
  assert.is(new Set(rows.map((row) => units[row])).size, 1801);
  assert.equal(chooseRows(new Int32Array(3), []), [0, 1, 2]);
});

test("cells summarise their own curves only", () => {
  const table = Table.fromColumns({
    class: ["dip", "qpe", "dip", "flare"],
    score: [null, 4, -2, 9],
    variability_sigma: [6, 9, 1, 7],
  });
  const cells = summariseCells(table, Int32Array.of(1, 1, 1, -1), Int32Array.of(0, 1, 2, 3), 2);
  assert.equal(Object.values(cells).map(String), ["NaN,3", "NaN,2", "NaN,4", "NaN,2"]);
});

test.run();
