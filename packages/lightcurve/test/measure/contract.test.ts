// What every feature of every set must do.
import { readFileSync } from "node:fs";
import { Random } from "@flarescope/core";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { createLightCurve } from "../../src/create.ts";
import { measureEruptions } from "../../src/eruptions/eruptions.ts";
import { FEATURE_SETS } from "../../src/features/sets.ts";
import { measureVariability, scaleVariability, variability } from "../../src/features/variability.ts";
import { observe } from "./curves.ts";
import { near } from "./numbers.ts";
import { currentPage, PAGE } from "./reference.ts";

const flaring = (time) => 0.02 + (time > 26_000 ? 0.2 * Math.exp((26_000 - time) / 4000) : 0);
const full = observe(new Random(1), flaring, { bins: 900, width: 100, gaps: true, background: () => 0.01 });
const { time, width, exposure, rate, error } = full;
const KINDS = {
  counts: full,
  inferred: { time, width, exposure, rate, error },
  errors: { time, width, exposure, rate, error: error.map(() => 0.02) },
  scatter: { time, width, exposure, rate },
};

function rescaled(input, unit) {
  const columns = ["rate", "error", "background", "backgroundError"].filter((name) => input[name]);
  return { ...input, ...Object.fromEntries(columns.map((name) => [name, input[name].map((value) => value * unit)])) };
}

/** Few bins or many, regular or spread over years, with or without errors, and often degenerate. */
const oddCurves = fc.tuple(fc.nat(1e6), fc.constantFrom(1, 2, 3, 4, 5, 8, 40, 300)).map(([seed, bins]) => {
  const random = new Random(seed);
  const pick = (...choices) => choices[random.below(choices.length)];
  const step = pick(
    () => 1e-3,
    () => 500,
    () => random.logUniform(10, 3e7),
  );
  let now = pick(0, 8e8);
  const time = Array.from({ length: bins }, () => (now += step()));
  const spike = () => (random.chance(0.1) ? 1e6 : 0);
  const values = time.map(
    pick(
      () => 0,
      () => 7,
      spike,
      () => random.below(3),
      () => Math.round(random.logUniform(1, 1e8)),
    ),
  );
  const errors = time.map(
    pick(
      () => 1,
      () => random.below(2),
      () => random.logUniform(1e-3, 1e3),
    ),
  );
  const negative = values.map((value) => random.normal(-value));
  return createLightCurve(
    pick(
      { time, counts: values },
      { time, counts: values, background: errors },
      { time, rate: values },
      { time, rate: values, error: errors },
      { time, rate: values, error: values.map(Math.sqrt) },
      { time, rate: negative, error: errors },
    ),
  );
});

test("feature names are unique across the sets", () => {
  const names = FEATURE_SETS.flatMap((set) => set.features.map(({ name }) => name));
  assert.is(new Set(names).size, names.length);
});

test("docs/features.md lists the features as they are; reference.ts rewrites it", () => {
  assert.fixture(readFileSync(PAGE, "utf8"), currentPage());
});

for (const set of FEATURE_SETS) {
  test(`${set.name} does not depend on the unit of flux or the zero of time`, () => {
    for (const [kind, input] of Object.entries(KINDS)) {
      const expected = set.measure(createLightCurve(input));
      for (const changed of [
        rescaled(input, 1e-14),
        rescaled(input, 1e47),
        { ...input, time: time.map((at) => at + 7e8) },
      ]) {
        near(set.measure(createLightCurve(changed)), expected, 1e-4, 1, kind);
      }
    }
  });

  test(`${set.name} is finite or missing on any curve, and missing on one too short`, () => {
    const property = fc.property(oddCurves, (curve) => {
      const values = set.measure(curve);
      assert.is(values.length, set.features.length);
      for (const [index, { name, minimumBins }] of set.features.entries()) {
        const allowed =
          Number.isNaN(values[index]) || (Number.isFinite(values[index]) && curve.time.length >= minimumBins);
        assert.ok(allowed, `${name} is ${values[index]}`);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
}

test("an ordinary curve has all 31 parameters, whatever its noise", () => {
  for (const input of Object.values(KINDS)) {
    const { features, bestFit } = measureVariability(createLightCurve(input));
    assert.ok(features.every(Number.isFinite));
    assert.is(bestFit.model, "flare");
  }
});

test("any curve has a significance, a place on the map, and eruptions inside it", () => {
  const property = fc.property(oddCurves, (curve) => {
    const { sigma, features, fits } = measureVariability(curve);
    assert.ok(Number.isFinite(sigma) && fits.every(({ gain }) => Number.isFinite(gain)), "sigma and gains");
    if (curve.rate.every((value) => value === curve.rate[0]) && !curve.counts) assert.ok(sigma <= 0, "flat");
    assert.ok(
      scaleVariability(features).every((value) => value >= 0 && value <= 1),
      "map",
    );
    for (const { peakSeconds, widthSeconds, height } of measureEruptions(curve).eruptions) {
      assert.ok(peakSeconds.value >= curve.time[0] && peakSeconds.value <= curve.time.at(-1), "peak");
      assert.ok(widthSeconds.value > 0 && height.value > 0, "size");
    }
  });
  fc.assert(property, { seed: 2, numRuns: 1000 });
});

test("a curve with no counts is constant, and has no spread to measure", () => {
  const empty = observe(new Random(1), () => 0);
  const { sigma, bestFit, features } = measureVariability(empty);
  assert.equal([sigma, bestFit.model, measureEruptions(empty).eruptions], [0, "constant", []]);
  assert.equal(features[variability.features.findIndex(({ name }) => name === "relative_std")], Number.NaN);
});

test("eruptions do not depend on the unit of flux", () => {
  for (const input of Object.values(KINDS)) {
    const [plain, large] = [1, 1e47].map((unit) => measureEruptions(createLightCurve(rescaled(input, unit))).eruptions);
    const numbers = ([{ peakSeconds, widthSeconds, amplitude }]) =>
      [peakSeconds, widthSeconds, amplitude].flatMap(Object.values);
    near(numbers(large), numbers(plain), 1e-4);
  }
});

test.run();
