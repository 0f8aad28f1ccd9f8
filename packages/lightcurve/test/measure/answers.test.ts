import { readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { createLightCurve } from "../../src/create.ts";
import { fitModels } from "../../src/fit/fits.ts";
import { periodogram } from "../../src/periodogram.ts";
import { chiSquareSigma, logPOfSigma, sigmaOfLogP } from "../../src/significance.ts";
import { near } from "./numbers.ts";

const answers = JSON.parse(readFileSync(new URL("fixtures/answers.json", import.meta.url), "utf8"));

test("log p to sigma and back is SciPy's, far into both tails", () => {
  for (const [logP, sigma] of answers.sigmaOfLogP) {
    near(sigmaOfLogP(logP), sigma, 1e-9, 1, `log p ${logP}`);
    near(logPOfSigma(sigma), logP, 1e-9, 0, `sigma ${sigma}`);
  }
});

test("chi-square tails are SciPy's, from 0.1 to a million degrees of freedom", () => {
  for (const [statistic, degrees, sigma] of answers.chiSquareSigma) {
    near(chiSquareSigma(statistic, degrees), sigma, 1e-7, 1, `${statistic} on ${degrees}`);
  }
});

test("Poisson fits reach SciPy's optimum", () => {
  const { fits } = fitModels(createLightCurve(answers.poisson.input));
  for (const model of ["line", "parabola", "exponential"]) {
    const [fit, expected] = [fits.find((one) => one.model === model), answers.poisson.fits[model]];
    near(fit.gain, expected.gain, 0.03 / expected.gain, 0, model);
    for (const [index, { value, error }] of Object.values(fit.parameters).entries()) {
      near(value / error, expected.values[index] / error, 0.15 / 100, 100, `${model} ${index}`);
    }
  }
});

test("the periodogram of irregular times is astropy's", () => {
  const expected = answers.periodogram;
  const { frequencyHertz, power, peak } = periodogram(createLightCurve(expected.input), { shortestPeriodSeconds: 40 });
  const found = expected.frequencyHertz.map((hertz) => power[frequencyHertz.findIndex((f) => f > hertz - 1e-9)]);
  near(found, expected.power, 5e-3);
  near(peak.periodSeconds, 22 * Math.PI, 0.02);
  assert.ok(peak.sigma > 5);
});

test.run();
