import { Random } from "@flarescope/core";
import { timmerKoenig } from "@flarescope/lightcurve";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { falseAlarmProbability, loadModel } from "../../src/index.ts";
import { observe } from "./scenes.ts";

const CURVES = 200;

test("false-alarm probabilities of pure red noise are uniform", async () => {
  const model = await loadModel();
  const chances = Array.from({ length: CURVES }, (_, index) => {
    const random = new Random(7).fork(index);
    const noise = timmerKoenig(random.fork("noise"), 1024, random.uniform(1, 2.6));
    const [level, deviation] = [random.logUniform(0.02, 2), random.uniform(0.1, 0.7)];
    const rate = (t) => level * Math.exp(deviation * noise[Math.floor(t / 300)]);
    const live = (t) => (t > 20_000 && t < 26_000 ? 0 : 1);
    return falseAlarmProbability(observe(index, rate, { bin: 300, live }), model, random.fork("trials"));
  });
  // Levels that the sequential estimate can take exactly, each within 3 binomial sigma.
  for (const level of [0.05, 0.1, 0.25, 0.5, 10 / 13]) {
    const share = chances.filter((chance) => chance <= level).length / CURVES;
    assert.ok(Math.abs(share - level) < 3 * Math.sqrt((level * (1 - level)) / CURVES), `${share} are below ${level}`);
  }
});

test.run();
