import { networkHeap } from "@flarescope/wasm/network";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Random } from "../../src/index.ts";
import { addPadding, meanLogits, parameterCount, removePadding, reserveWorkspace } from "../../src/network/layers.ts";
import { fitTemperature, scoreLogits, toLogOdds } from "../../src/network/scoring.ts";
import { near } from "./samples.ts";

const heap = networkHeap();
const { kernels } = heap;

function scalarLogits(shape, parameters, inputs) {
  let at = 0;
  return shape.slice(1).reduce((level, units, layer) => {
    const sums = Array.from({ length: units }, () =>
      level.reduce((sum, x) => sum + x * parameters[at++], parameters[at++]),
    );
    return layer < shape.length - 2 ? sums.map((sum) => Math.max(sum, 0)) : sums;
  }, inputs);
}

const logTotal = (logits) => Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0));

function scalarLoss({ shape, classWeights }, parameters, rows) {
  return rows.reduce((sum, [label, ...inputs]) => {
    const logits = scalarLogits(shape, parameters, inputs);
    return sum + classWeights[label] * (logTotal(logits) - logits[label]);
  }, 0);
}

function finiteDifferences(problem, parameters, rows) {
  return parameters.map((value, index) => {
    const lossAt = (step) => scalarLoss(problem, parameters.with(index, value + step), rows);
    return (lossAt(1e-7) - lossAt(-1e-7)) / 2e-7;
  });
}

function makeProblem(shape, count, seed) {
  const random = new Random(seed);
  const draw = (length, spread) => Array.from({ length }, () => Math.fround(random.normal(0, spread)));
  const rows = Array.from({ length: count }, () => [random.below(shape.at(-1)), ...draw(shape[0], 1)]);
  const width = kernels.widthOf(shape[0]);
  const values = new Float32Array(count * width);
  for (const [index, row] of rows.entries()) values.set(row, index * width);
  const parameters = draw(parameterCount(shape), 0.5);
  const classWeights = Float32Array.from({ length: shape.at(-1) }, () => random.uniform(0.5, 2));
  const weights = addPadding(shape, Float32Array.from(parameters));
  return { shape, rows, records: { values, count }, parameters, weights, classWeights };
}

/** Puts a problem in memory, with room after its weights for the gradient and Adam's moments. */
function place({ shape, weights, records, classWeights }) {
  const state = heap.zeroed(4 * weights.byteLength);
  heap.f32(state, weights.length).set(weights);
  const { shape: sizes, levels, labels } = reserveWorkspace(shape);
  const network = [sizes, state, weights.byteLength, levels, labels, heap.put(classWeights)];
  return { network, state, levels, labels, records: heap.put(records.values) };
}

const shapes = fc
  .tuple(
    fc.integer({ min: 1, max: 9 }),
    fc.array(fc.integer({ min: 1, max: 9 }), { maxLength: 3 }),
    fc.integer({ min: 2, max: 5 }),
  )
  .map((sizes) => sizes.flat());
const problems = (most) => fc.tuple(shapes, fc.integer({ min: 1, max: most }), fc.nat());
const forAll = (most, numRuns, check) =>
  fc.assert(
    fc.property(problems(most), (draw) => check(makeProblem(...draw))),
    { seed: 1, numRuns },
  );

test("logits, losses and log-odds match their scalar twins for every remainder of the tiles", () => {
  forAll(70, 80, (problem) => {
    const { shape, rows, records, parameters, weights, classWeights } = problem;
    const expected = rows.map(([, ...inputs]) => scalarLogits(shape, parameters, inputs));
    const logits = meanLogits(shape, [weights, weights], records);
    for (const [index, logit] of expected.flat().entries()) near(logits[index], logit, 1e-5);

    const { loss, confusion } = scoreLogits(logits, records, classWeights);
    near(loss, scalarLoss(problem, parameters, rows) / rows.length, 1e-5);
    const counts = Array.from(classWeights, () => Array.from(classWeights, () => 0));
    for (const [row, own] of expected.entries()) counts[rows[row][0]][own.indexOf(Math.max(...own))]++;
    assert.equal(confusion, counts);

    const halved = expected[0].map((logit) => logit / 2);
    const odds = toLogOdds(logits, halved.length, 2);
    for (const [index, logit] of halved.entries())
      near(odds[index], logit - logTotal(halved.toSpliced(index, 1)), 1e-5);
  });
});

function checkGradient(problem) {
  heap.scope(() => {
    const { shape, rows, parameters, weights } = problem;
    const { network, state, levels, labels, records } = place(problem);
    kernels.loadBlock(records, shape[0], 0, rows.length, levels, labels);
    near(kernels.backpropagate(...network), scalarLoss(problem, parameters, rows), 1e-3);
    const padded = heap.f32(state + weights.byteLength, weights.length).slice();
    const gradient = removePadding(shape, padded);
    for (const [index, slope] of finiteDifferences(problem, parameters, rows).entries())
      near(gradient[index], slope, 2e-4);
    assert.ok(addPadding(shape, gradient).every((value, index) => value === padded[index]));
  });
}

test("gradients match finite differences, and padding gets none", () => {
  forAll(32, 40, checkGradient);
});

test("so do those of two classes, whose last hidden layer has its own kernel", () => {
  for (const shape of [
    [7, 1, 2],
    [14, 33, 2],
    [3, 8, 31, 2],
    [2, 7, 32, 2],
    [2, 3, 65, 2],
    [1, 2, 40, 3, 2],
  ]) {
    // Whatever earlier work left in memory must not matter.
    heap.scope(() => heap.f32(heap.reserve(200_000), 50_000).fill(Number.NaN));
    checkGradient(makeProblem(shape, 29, 1));
  }
});

for (const [batch, classes] of [
  [7, 3],
  [32, 2],
  [45, 2],
]) {
  test(`shuffled steps of ${batch} rows match scalar Adam on finite differences`, () => {
    heap.scope(() => {
      const problem = makeProblem([3, 5, 4, classes], 100, batch);
      const { network, state, records } = place(problem);
      const order = heap.reserve(400);
      kernels.shuffle(order, 100, 1);
      kernels.trainRows(...network, records, order, 100, batch, 0.01, 0);

      const rows = Array.from(heap.i32(order, 100), (row) => problem.rows[row]);
      const parameters = [...problem.parameters];
      const [means, squares] = [0, 1].map(() => parameters.map(() => 0));
      for (let step = 1; rows.length > 0; step++) {
        const taken = rows.splice(0, batch);
        const rate = (0.01 * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step);
        for (const [index, slope] of finiteDifferences(problem, parameters, taken).entries()) {
          means[index] = 0.9 * means[index] + (0.1 * slope) / taken.length;
          squares[index] = 0.999 * squares[index] + 0.001 * (slope / taken.length) ** 2;
          parameters[index] -= (rate * means[index]) / (Math.sqrt(squares[index]) + 1e-7);
        }
      }
      const trained = removePadding(problem.shape, heap.f32(state, problem.weights.length));
      for (const [index, expected] of parameters.entries()) near(trained[index], expected, 2e-5);
    });
  });
}

test("a shuffle makes every order equally likely", () => {
  const seen = new Map();
  heap.scope(() => {
    const order = heap.reserve(12);
    for (let key = 0; key < 6000; key++) {
      kernels.shuffle(order, 3, key);
      const name = heap.i32(order, 3).join("");
      seen.set(name, (seen.get(name) ?? 0) + 1);
    }
  });
  assert.equal([...seen.keys()].sort(), ["012", "021", "102", "120", "201", "210"]);
  for (const count of seen.values()) near(count, 1000, 120);
});

test("the temperature undoes a known stretch of the logits", () => {
  const random = new Random(1);
  const count = 20_000;
  const values = new Float32Array(4 * count);
  const logits = new Float32Array(2 * count);
  for (let row = 0; row < count; row++) {
    const odds = random.normal(0, 2);
    values[4 * row] = Number(random.chance(1 / (1 + Math.exp(-odds))));
    logits[2 * row + 1] = 2.5 * odds;
  }
  near(fitTemperature(logits, { values, count }, Float32Array.of(1, 1)), 2.5, 0.1);
});

test.run();
