import { Random } from "@flarescope/core";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { createLightCurve, logNormal, poissonCounts, redNoise, timmerKoenig } from "../../src/index.ts";

const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

function powerAt(values, harmonic) {
  let [real, imaginary] = [0, 0];
  values.forEach((value, index) => {
    real += value * Math.cos((2 * Math.PI * harmonic * index) / values.length);
    imaginary += value * Math.sin((2 * Math.PI * harmonic * index) / values.length);
  });
  return real * real + imaginary * imaginary;
}

/** The slope of the mean log periodogram, by a plain Fourier sum. */
function fittedSlope(series, harmonics) {
  const x = harmonics.map(Math.log);
  const y = harmonics.map((harmonic) => mean(series.map((values) => Math.log(powerAt(values, harmonic)))));
  const offsets = x.map((value) => value - mean(x));
  return -mean(offsets.map((offset, index) => offset * y[index])) / mean(offsets.map((offset) => offset * offset));
}

for (const length of [100, 256, 397]) {
  test(`Timmer-König noise of ${length} points has the slope asked for`, () => {
    const harmonics = [1, 2, 3, 5, 8, 13, 21, 34, 45, Math.floor(length / 2) - 1];
    for (const slope of [0, 1, 2.06, 3]) {
      const series = Array.from({ length: 150 }, (_, item) => timmerKoenig(new Random(4).fork(item), length, slope));
      const found = fittedSlope(series, harmonics);
      assert.ok(Math.abs(found - slope) < 0.08, `${found} for ${slope}`);
    }
  });
}

test("noise of any length has mean 0 and variance 1, and repeats with its stream", () => {
  const property = fc.property(fc.integer({ min: 2, max: 700 }), fc.nat(), (length, seed) => {
    const values = timmerKoenig(new Random(seed), length, 2);
    assert.is(values.length, length);
    assert.ok(Math.abs(mean(values)) < 1e-9 && Math.abs(mean(values.map((value) => value * value)) - 1) < 1e-9);
    assert.equal(values, timmerKoenig(new Random(seed), length, 2));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("red noise follows the times of the bins, so it wanders further across a gap", () => {
  const time = Array.from({ length: 100 }, (_, bin) => 100 * (bin < 50 ? bin : bin + 24));
  const curve = createLightCurve({ time, rate: time });
  const series = Array.from({ length: 400 }, (_, item) => redNoise(new Random(item), curve, { slope: 2 }));
  const step = (bin) => mean(series.map((values) => (values[bin] - values[bin - 1]) ** 2));
  // A random walk's variance grows with the lag, here 25 bins.
  assert.ok(step(50) / step(20) > 12 && step(50) / step(20) < 40, `${step(50) / step(20)}`);
});

test("log-normal noise has a mean of 1 and the stated scatter in its logarithm", () => {
  const values = logNormal(timmerKoenig(new Random(1), 500, 1), 0.7);
  const logs = values.map(Math.log);
  assert.ok(Math.abs(mean(values) - 1) < 1e-12);
  assert.ok(Math.abs(Math.sqrt(mean(logs.map((value) => (value - mean(logs)) ** 2))) - 0.7) < 1e-9);
});

test("counts follow the Poisson law on both sides of the change of method", () => {
  const draws = 60_000;
  for (const expected of [0.05, 1.5, 9.9, 10, 42]) {
    const counts = poissonCounts(new Random(9), new Float64Array(draws).fill(expected));
    let [probability, statistic, cells] = [Math.exp(-expected), 0, 0];
    for (let count = 0; count < 90; probability *= expected / ++count) {
      if (probability * draws < 10) continue;
      statistic +=
        (counts.filter((value) => value === count).length - probability * draws) ** 2 / (probability * draws);
      cells++;
    }
    assert.ok(statistic < cells + 4 * Math.sqrt(2 * cells), `chi-square ${statistic} of ${cells} at ${expected}`);
  }
});

test("huge means keep their variance, and means of 0 or less give nothing", () => {
  for (const expected of [1e4, 9e8, 1e14]) {
    const counts = poissonCounts(new Random(2), new Float64Array(20_000).fill(expected));
    const scores = counts.map((count) => (count - expected) / Math.sqrt(expected));
    assert.ok(Math.abs(mean(scores)) < 0.03 && Math.abs(mean(scores.map((score) => score * score)) - 1) < 0.04);
  }
  assert.equal([...poissonCounts(new Random(2), Float64Array.of(0, -3, Number.NaN))], [0, 0, 0]);
});

test.run();
