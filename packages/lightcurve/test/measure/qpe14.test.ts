import { Random } from "@flarescope/core";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { measureQpe14 } from "../../src/features/qpe14.ts";
import { quantile } from "../../src/quantile.ts";
import { near, plainQuantile, sum } from "./numbers.ts";

function plainQpe14(values) {
  const count = values.length;
  const mean = sum(values) / count;
  const deviation = Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / count);
  const z = values.map((value) => (value - mean) / deviation);
  const acf = z.map((_, lag) => sum(z.slice(lag).map((score, index) => score * z[index])) / count);
  const triples = z.slice(2).filter((score, index) => score * z[index] > 0 && score * z[index + 1] > 0);
  return [
    deviation / mean,
    ...[1, 2, 3, 4, 5, 6].map((sigmas) => z.filter((score) => Math.abs(score) >= sigmas).length / count),
    plainQuantile(z, 0.75) - plainQuantile(z, 0.25),
    sum(z.map((score) => score ** 3)) / count,
    sum(z.map((score) => score ** 4)) / count - 3,
    sum(z.map((score, index) => score * z[count - 1 - index])),
    Math.max(...acf.slice(acf.findIndex((value) => value < 0))),
    triples.length / (count - 2),
    sum(z.slice(1).map((score, index) => (score - z[index]) ** 2)) / (count - 1),
  ];
}

test("qpe14 matches its scalar twin at every short length and some long ones", () => {
  for (const length of [...Array.from({ length: 68 }, (_, index) => index + 3), 255, 256, 257, 1001]) {
    const random = new Random(length);
    let walk = 50;
    const values = Array.from({ length }, () => {
      walk += random.normal();
      return walk + (random.chance(0.02) ? random.uniform(0, 300) : 0);
    });
    near(measureQpe14(values), plainQpe14(values), 1e-7, 1, `${length} bins`);
  }
});

test("qpe14 matches its twin on sparse counts, full of ties", () => {
  const random = new Random(5);
  const values = Array.from({ length: 701 }, () => (random.chance(0.2) ? 1 + random.below(3) : 0));
  near(measureQpe14(values), plainQpe14(values), 1e-7);
});

test("values that do not vary have a spread of 0, and nothing else", () => {
  assert.equal([...measureQpe14(new Array(1000).fill(0.1))], [0, ...new Array(13).fill(Number.NaN)]);
  for (const values of [[], [3], [0, 0, 0], [1, Number.NaN, 2]]) assert.ok(measureQpe14(values).every(Number.isNaN));
});

test("a quantile is that of the sorted values, with ties or without", () => {
  const value = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.double({ min: -1e6, max: 1e6, noNaN: true }));
  const values = fc.array(value, { minLength: 1, maxLength: 300, size: "max" });
  const property = fc.property(values, fc.integer({ min: 0, max: 20 }), (list, twentieths) =>
    near(quantile(Float64Array.from(list), twentieths / 20), plainQuantile(list, twentieths / 20)),
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.run();
