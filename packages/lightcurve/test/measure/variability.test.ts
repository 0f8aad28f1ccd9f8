import { Random } from "@flarescope/core";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { createLightCurve } from "../../src/create.ts";
import { measureVariability, scaleVariability, variability } from "../../src/features/variability.ts";
import { observe } from "./curves.ts";
import { near, plainQuantile, sum } from "./numbers.ts";

const named = (values) => Object.fromEntries(variability.features.map(({ name }, index) => [name, values[index]]));

function plainSpread({ rate, exposure, counts }) {
  const share = (term) => sum(rate.map((value, bin) => term(value, bin) * exposure[bin])) / sum(exposure);
  const mean = share((value) => value);
  const moment = (power) => share((value) => (value - mean) ** power);
  const full = rate.filter((_, bin) => exposure[bin] >= 125);
  const at = (part) => plainQuantile(full, part);
  const central = (percent) => at(0.5 + percent / 200) - at(0.5 - percent / 200);
  const score = (bin) => {
    const [seen, expected] = [counts[bin], mean * exposure[bin]];
    return Math.sign(seen - expected) * Math.sqrt(2 * (seen * Math.log(seen / expected || 1) - seen + expected));
  };
  const plainMean = sum(full) / full.length;
  const steps = sum(full.slice(1).map((value, bin) => (value - full[bin]) ** 2)) / (full.length - 1);
  return [
    moment(3) / moment(2) ** 1.5,
    moment(4) / moment(2) ** 2 - 3,
    Math.sqrt(moment(2)) / mean,
    (moment(2) - ((rate.length - 1) * mean) / sum(exposure)) / mean ** 2,
    (at(1) - at(0)) / 2 / mean,
    plainQuantile(
      full.map((value) => Math.abs(value - at(0.5))),
      0.5,
    ) / mean,
    Math.max(at(1) - at(0.5), at(0.5) - at(0)) / mean,
    ...[1, -1].flatMap((side) => [1, 3, 5].map((sigmas) => share((_, bin) => Number(side * score(bin) > sigmas)))),
    share((value) => Number(Math.abs(value - at(0.5)) <= 0.1000001 * at(0.5))),
    ...[20, 35, 50, 65, 80].map((percent) => central(percent) / central(90)),
    central(90) / mean,
    (at(0.95) + at(0.05) - 2 * at(0.5)) / central(90),
    (steps * full.length) / sum(full.map((value) => (value - plainMean) ** 2)),
  ];
}

test("there are 31 parameters, and those of the spread match their scalar twin", () => {
  assert.is(variability.features.length, 31);
  for (let seed = 0; seed < 30; seed++) {
    const rate = (time) => 0.002 * (seed + 1) * (1.05 + Math.sin(time / 3000)) ** 2;
    const curve = observe(new Random(seed), rate, { bins: 40 + 7 * seed, gaps: true });
    near(variability.measure(curve).slice(7, 29), plainSpread(curve), 1e-9, 1, `seed ${seed}`);
  }
});

test("with Gaussian errors, the significance is that of chi-square", () => {
  const time = Array.from({ length: 21 }, (_, bin) => 500 * bin);
  const curve = createLightCurve({
    time,
    rate: time.map((_, bin) => 7 + ((bin % 3) - 1) * 4),
    error: time.map(() => 2),
  });
  // scipy.stats.norm.isf(scipy.stats.chi2.sf(56, 20))
  near(measureVariability(curve).sigma, 4.020245, 1e-5);
});

// `npm run validate` counts the tail on far more curves.
for (const perBin of [0.1, 2, 1000]) {
  test(`constant curves of ${perBin} counts a bin give a standard normal, and no fit, block or period`, () => {
    for (const background of [undefined, (time) => (perBin / 500) * (1.5 + Math.sin(time / 1e4))]) {
      const random = new Random(1);
      const results = Array.from({ length: 1000 }, () =>
        measureVariability(observe(random, () => perBin / 500, { bins: 160, background, gaps: true })),
      );
      const share = (holds) => results.filter(holds).length / results.length;
      near(
        share(({ sigma }) => sigma > 1),
        0.159,
        0.04,
      );
      near(
        share(({ sigma }) => sigma > 2),
        0.023,
        0.015,
      );
      near(
        share(({ bestFit }) => bestFit.model !== "constant"),
        0,
        0.03,
        1,
        "fits",
      );
      near(
        share(({ features }) => named(features).bayesian_blocks > 1),
        0,
        0.03,
        1,
        "blocks",
      );
      near(
        share(({ period }) => period.sigma > 2),
        0,
        0.04,
        1,
        "periods",
      );
    }
  });
}

test("bins are 500 s, the file's own if wider, and narrower for a curve too short for them", () => {
  const secondsOf = (bins, width) => measureVariability(observe(new Random(1), () => 1, { bins, width })).binSeconds;
  assert.equal([secondsOf(2000, 10), secondsOf(400, 10), secondsOf(9, 10)], [500, 200, 10]);
  const wide = observe(new Random(1), () => 0.01, { width: 2000 });
  assert.equal(variability.measure(wide), measureVariability(wide, undefined, { binSeconds: 2000 }).features);
});

test("a second-long burst in a curve shorter than one 500 s bin is a flare", () => {
  const rate = (time) => 20 + (time > 9 ? 2000 * Math.exp(9 - time) : 0);
  const { sigma, bestFit } = measureVariability(observe(new Random(1), rate, { bins: 3000, width: 0.01 }));
  assert.ok(sigma > 20);
  assert.is(bestFit.model, "flare");
  near(bestFit.parameters.decaySeconds.value, 1, 0.3);
});

test("on the map, a faint flare lies nearer a bright flare than a faint dip", () => {
  const place = (level, form) =>
    scaleVariability(variability.measure(observe(new Random(1), (time) => level * form(time))));
  const flare = (time) => 1 + (time > 3e4 ? 6 * Math.exp((3e4 - time) / 4000) : 0);
  const dip = (time) => (time > 3e4 && time < 5e4 ? 0.1 : 1);
  const distance = (a, b) => Math.hypot(...a.map((value, index) => value - b[index]));
  const apart = distance(place(0.01, flare), place(0.01, dip));
  for (const form of [flare, dip]) assert.ok(distance(place(0.01, form), place(0.1, form)) < apart);
  const steady = () => 1;
  assert.ok(distance(place(0.0004, steady), place(10, steady)) < apart / 2);
});

test.run();
