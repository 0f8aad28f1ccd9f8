import { test } from "uvu";
import * as assert from "uvu/assert";
import { Scaler, Table, toMatrix } from "../../src/index.ts";

const table = Table.fromColumns({
  a: [1, 2, 3, 10, null],
  name: ["v", "w", "x", "y", "z"],
  b: [0.1, 0.1, 0.1, 0.1, 0.1],
});

test("every form of data gives the same matrix", () => {
  const expected = Float64Array.of(1, 2, Number.NaN, 4);
  for (const data of [
    [
      [1, 2],
      [null, 4],
    ],
    [Float32Array.of(1, 2), Float32Array.of(Number.NaN, 4)],
    [{ a: 1, b: 2, label: "x" }, { b: 4 }],
    { values: Float32Array.from(expected), columnCount: 2 },
  ]) {
    assert.equal([...toMatrix(data).values], [...expected]);
  }
});

test("columns are matched by name, or by position where the data has none", () => {
  assert.equal([...toMatrix(table, ["B", "a"]).values.subarray(0, 2)], [0.1, 1]);
  assert.equal(toMatrix([[1, 2]], ["x", "y"]).names, ["x", "y"]);
  assert.equal([...toMatrix([[1, 2, 3]], ["column_3"]).values], [3]);
});

test("bad data names the cause", () => {
  assert.throws(() => toMatrix([[1, 2], [3]]), /row 2 has 1 values/);
  assert.throws(() => toMatrix([[1, "x"]]), /column 2 is "x"/);
  assert.throws(() => toMatrix([[1, 2]], ["x"]), /2 columns, but 1 are needed/);
  assert.throws(() => toMatrix({ values: [1, 2, 3], columnCount: 2 }), /whole rows/);
  assert.throws(() => toMatrix(new Float32Array(4)), /columnCount/);
  assert.throws(() => toMatrix(table, ["name"]), /holds text/);
  assert.throws(() => toMatrix(table, ["a", "A"]), /twice/);
});

test("scalers skip missing values and leave a constant column at 0", () => {
  const expected = { none: [0, 1], standard: [4, Math.sqrt(12.5)], range: [1, 9], robust: [2.5, 3] };
  for (const [kind, fit] of Object.entries(expected)) {
    const scaler = Scaler.fromJSON(JSON.parse(JSON.stringify(Scaler.fit(table, kind))));
    assert.equal([scaler.offsets[0], scaler.spreads[0]], fit);
    const { values } = scaler.transform(table);
    assert.is(values[0], (1 - fit[0]) / fit[1]);
    assert.is(values[1], kind === "none" ? 0.1 : 0);
    assert.ok(Number.isNaN(values[8]));
  }
});

test("a damaged scaler and an unknown kind are refused", () => {
  assert.throws(() => Scaler.fromJSON({ ...Scaler.fit(table).toJSON(), spreads: [1] }), /damaged/);
  assert.throws(() => Scaler.fit(table, "minmax"), /scale must be one of/);
});

test.run();
