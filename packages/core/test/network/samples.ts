import * as assert from "uvu/assert";
import { Random, Table } from "../../src/index.ts";

export const CLASSES = ["flare", "qpe", "quiet"];

/** Rings about the origin, one a class, which no straight line parts. `flux` is in tiny units and `noise` is noise. */
export function rings(rows, { seed = 1, classes = 3, blur = 0.1, shares = undefined } = {}) {
  const random = new Random(seed);
  return Table.fromRows(
    Array.from({ length: rows }, () => {
      const ring = shares ? Number(random.chance(shares[1])) : random.below(classes);
      const radius = random.normal(ring + 1, blur);
      const angle = random.uniform(0, 2 * Math.PI);
      const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
      return { height: 500 + x, flux: 1e-13 * y, noise: random.normal(), kind: CLASSES[ring] };
    }),
  );
}

export async function failure(work) {
  try {
    await work();
  } catch (error) {
    return `${error.code}: ${error.message}`;
  }
  return "no error";
}

export function near(actual, expected, tolerance = 1e-12) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
