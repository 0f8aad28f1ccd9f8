import { Random } from "@flarescope/core";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { createLightCurve } from "../../src/create.ts";
import { rebin } from "../../src/rebin.ts";
import { meanRate, totalExposure } from "../../src/summary.ts";
import { near } from "./numbers.ts";

const COLUMNS = ["time", "width", "exposure", "rate", "error", "counts", "background", "backgroundError"];

function gappedCurve(seed, width = 10) {
  const random = new Random(seed);
  const time = Array.from({ length: 700 }, (_, bin) => 6e8 + width * bin).filter(() => random.chance(0.7));
  const column = (draw) => time.map(draw);
  return createLightCurve({
    time,
    width,
    exposure: column(() => random.uniform(0.1, 1) * width),
    counts: column(() => random.below(9)),
    background: column(() => random.uniform(0, 0.1)),
    backgroundError: column(() => random.uniform(0, 0.01)),
    bands: [{ name: "soft", rate: column(() => random.uniform()), error: column(() => random.uniform()) }],
  });
}

test("rows are sorted, and those without a measurement dropped", () => {
  const curve = createLightCurve({
    time: [30, 10, 20, Number.NaN, 40, 50, 60],
    rate: [3, 1, -2, 9, null, 5, 6],
    exposure: [10, 10, 5, 10, 10, 0, 10],
  });
  assert.equal([...curve.time], [10, 20, 30, 60]);
  assert.equal([...curve.rate], [1, -2, 3, 6]);
  assert.equal([...curve.width], [10, 10, 10, 10]);
  assert.is(curve.error, undefined);
});

test("inserting a NaN bin changes nothing", () => {
  const clean = createLightCurve({ time: [0, 10, 20], rate: [1, 2, 3], error: [1, 2, 1] });
  assert.equal(createLightCurve({ time: [0, 3, 10, 20], rate: [1, Number.NaN, 2, 3], error: [1, 0, 2, 1] }), clean);
});

test("irregular rows without widths weigh the same, and do not overlap", () => {
  const curve = createLightCurve({ time: [0, 100, 200, 201, 300, 400, 500, 600], rate: [1, 1, 5, 5, 1, 1, 1, 1] });
  assert.equal([meanRate(curve), curve.width[2], curve.width[6]], [2, 1, 100]);
});

test("counts give net rates and Poisson errors", () => {
  const curve = createLightCurve({ time: [0, 10], counts: [16, 0], exposure: 8, background: [0.5, 0.5] });
  assert.equal([...curve.rate, ...curve.error], [1.5, -0.5, 0.5, 0]);
});

test("two measurements of one bin are averaged, and a copied row counts once", () => {
  const merged = createLightCurve({ time: [0, 10, 0, 10], rate: [1, 2, 3, 2], error: [3, 3, 4, 4] });
  assert.equal([...merged.rate, ...merged.error, ...merged.exposure], [2, 2, 2.5, 2.5, 20, 20]);
  const twice = createLightCurve({ time: [0, 10, 0, 10], rate: [1, 2, 1, 2], error: [3, 4, 3, 4] });
  assert.equal(twice, createLightCurve({ time: [0, 10], rate: [1, 2], error: [3, 4] }));
});

test("a missing error is the median one, and errors that are all 0 are no errors", () => {
  const time = [0, 1, 2, 3];
  assert.equal([...createLightCurve({ time, rate: time, error: [1, null, 2, 9] }).error], [1, 2, 2, 9]);
  assert.is(createLightCurve({ time, rate: time, error: [0, 0, 0, 0] }).error, undefined);
});

test("input that makes no curve is refused with the cause", () => {
  assert.throws(() => createLightCurve({ time: [1, 2], rate: [1] }), /rate has 1 values, but time has 2/);
  assert.throws(() => createLightCurve({ time: [1] }), /needs rate or counts/);
  assert.throws(() => createLightCurve({ time: [1], rate: [null] }), /no usable bins/);
  assert.throws(() => rebin(gappedCurve(1), 0), /above 0/);
});

test("four bins of error 2 average to error 1", () => {
  const curve = rebin(createLightCurve({ time: [5, 15, 25, 35], rate: [1, 2, 3, 6], error: [2, 2, 2, 2] }), 40);
  assert.equal([...curve.time, ...curve.width, ...curve.rate, ...curve.error], [20, 40, 3, 1]);
});

test("at any width, rebinning is the plain weighted mean, and a constant with gaps stays constant", () => {
  const property = fc.property(fc.nat(1000), fc.integer({ min: 11, max: 9000 }), (seed, seconds) => {
    const curve = gappedCurve(seed);
    const coarse = rebin(curve, seconds);
    const cellOf = (time) => Math.floor((time - curve.time[0] + 5) / seconds);
    const bin = seed % coarse.time.length;
    const members = [...curve.time.keys()].filter((old) => cellOf(curve.time[old]) === cellOf(coarse.time[bin]));
    const total = (term) => members.reduce((sum, old) => sum + term(old), 0);
    const live = total((old) => curve.exposure[old]);
    near(coarse.rate[bin], total((old) => curve.rate[old] * curve.exposure[old]) / live);
    near(coarse.error[bin], Math.sqrt(total((old) => (curve.error[old] * curve.exposure[old]) ** 2)) / live);
    near(coarse.counts[bin], (coarse.rate[bin] + coarse.background[bin]) * live);
    near([totalExposure(coarse), meanRate(coarse)], [totalExposure(curve), meanRate(curve)]);
    const flat = rebin({ ...curve, rate: curve.rate.map(() => 0.3) }, seconds).rate;
    near(flat, new Array(flat.length).fill(0.3), 1e-13);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("100 s and then 1,000 s equals 1,000 s directly", () => {
  for (const width of [10, 2.6, 52]) {
    const curve = gappedCurve(2, width);
    const [twice, once] = [rebin(rebin(curve, 100), 1000), rebin(curve, 1000)];
    for (const name of COLUMNS) near(twice[name], once[name], 1e-12, 1, name);
    near(twice.bands[0].rate, once.bands[0].rate);
    near(twice.bands[0].error, once.bands[0].error);
  }
});

test("a band's missing bins take no part in its mean", () => {
  const band = { name: "hard", rate: [4, null, null, null], error: [2, 7, 7, 7] };
  const [hard] = rebin(createLightCurve({ time: [0, 1, 2, 3], rate: [1, 1, 1, 1], bands: [band] }), 2).bands;
  assert.equal([...hard.rate, ...hard.error], [4, Number.NaN, 2, Number.NaN]);
});

test("bins are never split", () => {
  const curve = createLightCurve({ time: [5, 15, 400], width: [10, 10, 600], rate: [1, 3, 7] });
  assert.is(rebin(curve, 10), curve);
  const mixed = rebin(curve, 100);
  assert.equal([...mixed.time, ...mixed.width, ...mixed.rate], [50, 400, 100, 600, 2, 7]);
});

test.run();
