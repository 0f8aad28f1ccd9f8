import * as assert from "uvu/assert";

/** Asserts that numbers, or lists of them, agree to `tolerance` times the larger of `floor` and the expected size. */
export function near(actual, expected, tolerance = 1e-9, floor = 1, label = "") {
  if (typeof expected !== "number") {
    assert.is(actual.length, expected.length, `${label} length`);
    for (let index = 0; index < expected.length; index++) {
      near(actual[index], expected[index], tolerance, floor, `${label}[${index}]`);
    }
    return;
  }
  const agrees =
    Object.is(actual, expected) || Math.abs(actual - expected) <= tolerance * Math.max(floor, Math.abs(expected));
  if (!agrees) assert.unreachable(`${label} ${actual} should be ${expected}`);
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function plainQuantile(values, share) {
  const sorted = Float64Array.from(values).sort();
  const place = share * (values.length - 1);
  return sorted[Math.floor(place)] + (place % 1) * (sorted[Math.ceil(place)] - sorted[Math.floor(place)]);
}
