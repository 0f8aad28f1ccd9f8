import { test } from "uvu";
import * as assert from "uvu/assert";
import { Random } from "../src/index.ts";

const COUNT = 100_000;
const mean = (draw) => Array.from({ length: COUNT }, (_, index) => draw(index)).reduce((a, b) => a + b) / COUNT;

test("draws have the moments of their distributions", () => {
  const random = new Random(0);
  assert.ok(Math.abs(mean(() => random.uniform()) - 0.5) < 0.004);
  assert.ok(Math.abs(mean(() => random.normal() ** 2) - 1) < 0.02);
  assert.ok(Math.abs(mean(() => random.normal() ** 4) - 3) < 0.15);
});

test("neighbouring forks are uncorrelated, and ignore earlier draws", () => {
  const random = new Random(1);
  assert.ok(Math.abs(mean((index) => random.fork(index).normal() * random.fork(index + 1).normal())) < 0.015);
  random.uniform();
  assert.is(random.fork("noise").uniform(), new Random(1).fork("noise").uniform());
  assert.is.not(random.fork("noise").uniform(), random.fork("noisy").uniform());
});

test("a permutation holds every index once", () => {
  const order = [...new Random(2).permutation(50)];
  const sorted = [...Array(50).keys()];
  assert.not.equal(order, sorted);
  assert.equal(
    order.sort((a, b) => a - b),
    sorted,
  );
});

test.run();
