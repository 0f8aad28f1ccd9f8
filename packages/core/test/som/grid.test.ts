import { test } from "uvu";
import * as assert from "uvu/assert";
import { createGrid, Random, Som } from "../../src/index.ts";
import { blobs, distance, gridDistance, largestGap, range, rowsOf, sum } from "./twins.ts";

const grid = (size, lattice = "square", topology = "flat") => createGrid({ size, lattice, topology });
const withWeights = (rows, init, options) => Som.train(rows, { init, epochs: 0, scale: "none", ...options });

test("neighbours are exactly the units one cell away, and a unit's number follows from its place", () => {
  for (const size of [[11, 7], [7, 11], [1, 9], [9, 1], [6, 8], [2, 2], [5], [4, 3, 5]]) {
    for (const lattice of size.length === 2 ? ["square", "hexagonal"] : ["square"]) {
      for (const topology of ["flat", "cylindrical", "toroidal"]) {
        if (lattice === "hexagonal" && topology === "toroidal" && size[1] % 2) continue;
        const made = grid(size, lattice, topology);
        made.coordinates.forEach(([x, y, z], unit) => {
          assert.is((z * (size[1] ?? 1) + y) * size[0] + x, unit);
          const adjacent = range(made.unitCount).filter(
            (other) => Math.abs(gridDistance(made, unit, other) - 1) < 1e-9,
          );
          assert.equal(
            made.neighbours[unit].toSorted((a, b) => a - b),
            adjacent,
            `${size} ${lattice} ${topology}`,
          );
        });
      }
    }
  }
  assert.is(grid([11, 7], "hexagonal").neighbours[3 * 11 + 5].length, 6);
});

test("a sphere is closed, with twelve pentagons and even edges", () => {
  for (const units of [12, 42, 362]) {
    const sphere = grid([units], "hexagonal", "spherical");
    assert.is(sphere.positions.length, units);
    assert.is(sphere.neighbours.filter(({ length }) => length === 5).length, 12);
    assert.is(sphere.neighbours.filter(({ length }) => length === 6).length, units - 12);
    const edges = sphere.neighbours.flatMap((others, unit) => others.map((other) => gridDistance(sphere, unit, other)));
    assert.ok(edges.every((edge) => edge > 0.7 && edge < 1 + 1e-9));
  }
});

test("shapes that cannot exist are refused", () => {
  assert.throws(() => grid([6, 5], "hexagonal", "toroidal"), /even number of rows/);
  assert.throws(() => grid([3, 3, 3], "hexagonal"), /columns and rows/);
  assert.throws(() => grid([100], "hexagonal", "spherical"), /Use 92 or 162/);
  assert.throws(() => grid([92], "square", "spherical"), /square cells/);
  assert.throws(() => grid([0, 3]), /whole numbers/);
  assert.throws(() => grid([1e4, 1e4]), /limit/);
});

test("the neighbours drawn are the neighbours trained", async () => {
  for (const [size, lattice, topology] of [
    [[7, 6], "hexagonal", "toroidal"],
    [[7, 5], "square", "cylindrical"],
    [[42], "hexagonal", "spherical"],
  ]) {
    const { neighbours, unitCount } = grid(size, lattice, topology);
    for (const unit of [0, 13, 20]) {
      const init = range(unitCount).map((index) => [index]);
      const options = { size, lattice, topology, neighborhood: "bubble", sigma: [1, 1, 1], epochs: 1 };
      const { weights } = await withWeights([[unit]], init, options);
      const moved = range(unitCount).filter((other) => weights[other] !== other);
      assert.equal(
        moved,
        neighbours[unit].toSorted((a, b) => a - b),
      );
    }
  }
});

test("topographic error is high for a shuffled codebook, and offset (+2, -1) is not adjacent", async () => {
  const rows = blobs(500, 2, { clusters: 1 });
  for (const lattice of ["square", "hexagonal"]) {
    const options = { size: [11, 7], lattice, scale: "none" };
    const som = await Som.train(rows, options);
    const units = rowsOf(som.weights, 2);
    const shuffled = [...new Random(1).permutation(77)].map((unit) => units[unit]);
    assert.ok(som.quality.topographicError < 0.15);
    assert.ok((await withWeights(rows, shuffled, options)).quality.topographicError > 0.8);

    const errorFor = async (second) => {
      const init = range(77).map((unit) => [unit === 3 * 11 + 4 ? 0 : unit === second ? 1 : 9]);
      return (await withWeights([[0]], init, options)).quality.topographicError;
    };
    assert.is(await errorFor(2 * 11 + 6), 1);
    assert.is(await errorFor(2 * 11 + 4), 0);
    assert.is(await errorFor(2 * 11 + 5), lattice === "square" ? 1 : 0);
  }
});

test("the U-matrix is the mean distance to neighbours, and rolls with a toroidal codebook", async () => {
  const init = blobs(7 * 6, 3);
  const roll = (values) => range(42).map((unit) => values[((Math.floor(unit / 7) + 2) % 6) * 7 + ((unit + 3) % 7)]);
  for (const lattice of ["square", "hexagonal"]) {
    const options = { size: [7, 6], lattice, topology: "toroidal" };
    const som = await withWeights(init, init, options);
    const expected = som.grid.neighbours.map(
      (others, unit) => sum(others.map((other) => distance("euclidean", init[unit], init[other]))) / others.length,
    );
    assert.ok(largestGap(som.uMatrix(), expected) < 1e-5);
    assert.ok(largestGap((await withWeights(init, roll(init), options)).uMatrix(), roll(expected)) < 1e-5);
  }
});

test.run();
