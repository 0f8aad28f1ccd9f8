import { test } from "uvu";
import * as assert from "uvu/assert";
import { Table } from "../src/index.ts";

const table = Table.fromRows([{ id: "007", Flux: 1.5 }, { id: "008" }, { Flux: 3, id: null }]);

test("absent cells are missing values, and identifiers stay text", () => {
  assert.equal([...table.numbers("flux")], [1.5, Number.NaN, 3]);
  assert.equal(table.text("id"), ["007", "008", ""]);
});

test("take and with give new tables", () => {
  const changed = table.take([2, 0]).with([{ name: "id", values: ["a", "b"] }]);
  assert.equal(changed.row(0), { Flux: 3, id: "a" });
  assert.is(table.rowCount, 3);
});

test("errors name the column and the cause", () => {
  assert.throws(() => table.column("rate"), /no column rate \(found id, Flux\)/);
  assert.throws(() => Table.fromColumns({ a: ["1", "x"] }).numbers("a"), /row 2 is "x"/);
  assert.throws(() => Table.fromColumns({ a: [1], b: [1, 2] }), /b has 2 rows, but a has 1/);
});

test.run();
