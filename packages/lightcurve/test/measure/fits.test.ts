import { Random } from "@flarescope/core";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { createLightCurve } from "../../src/create.ts";
import { evaluateFit, fitModels } from "../../src/fit/fits.ts";
import { poissonCounts } from "../../src/simulate/noise.ts";
import { observe } from "./curves.ts";
import { near, sum } from "./numbers.ts";

/** Times run to 100 ks, so the reference time is 50 ks. */
const TRUTHS = {
  constant: { values: [0.02], rate: () => 0.02 },
  line: { values: [0.2, 3.5e-6], rate: (time) => 0.2 + 3.5e-6 * (time - 5e4) },
  parabola: { values: [0.2, 0, -5e-11], rate: (time) => 0.2 - 5e-11 * (time - 5e4) ** 2 },
  exponential: { values: [0.1, -2e-5], rate: (time) => 0.1 * Math.exp(-2e-5 * (time - 5e4)) },
  flare: {
    values: [0.02, 0.2, 4000, 26_000],
    rate: (time) => 0.02 + (time > 26_000 ? 0.2 * Math.exp((26_000 - time) / 4000) : 0),
  },
  eclipse: { values: [0.05, 0.04, 26_000, 38_000], rate: (time) => (time > 26_000 && time < 38_000 ? 0.01 : 0.05) },
};

for (const [model, { values, rate }] of Object.entries(TRUTHS)) {
  test(`a true ${model} is the best fit, and its errors cover the truth`, () => {
    const results = Array.from({ length: 200 }, (_, seed) =>
      fitModels(observe(new Random(seed), rate, { gaps: true })),
    );
    const right = results.filter(({ best }) => best.model === model);
    assert.ok(right.length >= 190, `${right.length} of 200`);
    near(right.reduce((sum, { misfitSigma }) => sum + misfitSigma, 0) / right.length, 0, 0.3);
    for (const [index, name] of Object.keys(right[0].best.parameters).entries()) {
      const within = (sigmas) =>
        right.filter(({ best }) => {
          const { value, error } = best.parameters[name];
          return Math.abs(value - values[index]) < sigmas * error;
        }).length / right.length;
      // Edges fall between bins, where they are found exactly more often than their errors allow.
      const isEdge = /onset|gress/.test(name);
      assert.ok(
        within(1) > 0.58 && (isEdge || within(1) < 0.82) && within(3) > 0.96,
        `${name}: ${within(1)}, ${within(3)}`,
      );
    }
  });

  test(`a noiseless ${model} is drawn back through its bins`, () => {
    const time = Array.from({ length: 200 }, (_, bin) => 250 + 500 * bin);
    const curve = createLightCurve({ time, rate: time.map(rate), error: time.map(() => 1e-4) });
    const { best } = fitModels(curve);
    assert.is(best.model, model);
    near(evaluateFit(best, time), curve.rate, 1e-4);
  });
}

test("an eclipse may touch either end, and a bright start is a flare", () => {
  const bestOf = (rate) => fitModels(observe(new Random(1), rate)).best;
  const ingress = bestOf((time) => (time > 7e4 ? 0 : 0.05));
  assert.equal([ingress.model, ingress.parameters.egressSeconds], ["eclipse", { value: 1e5, error: Number.NaN }]);
  assert.is(bestOf((time) => (time < 3000 ? 0.002 : 0.05)).model, "eclipse");
  assert.is(bestOf((time) => (time < 1000 ? 0.5 : 0.05)).model, "flare");
  assert.is(bestOf((time) => (time > 99_500 ? 0.5 : 0.05)).model, "flare");
});

test("on years of irregular sampling, the fitted flare is as likely as the true one", () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = new Random(seed);
    let now = 0;
    const time = new Float64Array(150).map(() => (now += random.logUniform(600, 3e6)));
    const onset = time[50] - 250;
    const means = time.map((at) => 50 + (at > onset ? 2000 * Math.exp((onset - at) / 8e6) : 0));
    const counts = poissonCounts(random.fork("photons"), means);
    const mean = sum(counts) / counts.length;
    const truth = 2 * sum(counts.map((count, bin) => count * Math.log(means[bin] / mean) - means[bin] + mean));
    const { best } = fitModels(createLightCurve({ time, counts, width: 500 }));
    assert.ok(best.model === "flare" && best.gain > truth - 1, `seed ${seed}: ${best.gain} for ${truth}`);
  }
});

test("a flare from no counts at all is fitted", () => {
  const curve = observe(new Random(2), (time) => (time > 4e4 ? 0.03 * Math.exp((4e4 - time) / 1500) : 0));
  const { best, sigma } = fitModels(curve);
  assert.is(best.model, "flare");
  assert.ok(sigma > 5);
  near(best.parameters.decaySeconds.value, 1500, 0.4);
  near(best.parameters.level.value, 0, 1e-5);
});

test.run();
