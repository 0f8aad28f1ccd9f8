import { simulateSky } from "@flarescope/lightcurve";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { measureCompleteness } from "../../src/index.ts";

const observation = { durationSeconds: 60_000, binSeconds: 300, rate: 0.02, backgroundRate: 0.001, monitoringShare: 0 };
const settings = { observation: { ...observation, gapShare: 0, ditherShare: 0, noErrorsShare: 0, otherUnitShare: 0 } };
const quiet = Array.from(
  { length: 20 },
  (_, index) => simulateSky(1, index, { ...settings, source: "constant" }).curve,
);
const qpe = { fwhmSeconds: 2000, dutyCycle: 0.1, amplitude: 20 };
const erupting = simulateSky(1, 0, { ...settings, source: "qpe", qpe }).curve;
const grid = { amplitudes: [0.05, 20], fwhmSeconds: [2000], recurrenceSeconds: [15_000, 200_000], trials: 2 };

test("bright repeated eruptions are found, faint or single ones are not, and the limit follows", async () => {
  const { table, curves, candidates } = await measureCompleteness([...quiet, erupting], { ...grid, threads: 1 });
  assert.equal([curves, candidates], [20, 1]);
  assert.equal([...table.numbers("injected")], [40, 40, 40, 40]);
  assert.equal([...table.numbers("repeated")], [40, 40, 0, 0]);
  assert.equal([...table.numbers("completeness")], [0, 1, 0, 0]);
  // None among 20 sources that would each have shown it: a Poisson mean under 3.
  assert.equal([...table.numbers("limit_95")], [1, 0.1498, 1, 1]);
});

test("the result does not depend on the threads", async () => {
  const options = { sigmas: [4], fwhmSeconds: [2000], recurrenceSeconds: [20_000], trials: 30 };
  const [one, two] = await Promise.all([1, 2].map((threads) => measureCompleteness(quiet, { ...options, threads })));
  assert.equal(one.table.row(0), two.table.row(0));
  assert.ok(one.table.row(0).completeness > 0.05 && one.table.row(0).completeness < 0.95);
});

test("nothing to inject into is an error", async () => {
  for (const [curves, cause] of [
    [[], /there are none/],
    [[erupting], /candidate already/],
  ]) {
    assert.match(await measureCompleteness(curves, grid).then(assert.unreachable, (error) => error.message), cause);
  }
});

test.run();
