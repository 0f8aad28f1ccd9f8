import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import * as assert from "uvu/assert";

/** A file made by fixtures/generate.py. All are gzipped. */
export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

export const expected = JSON.parse(gunzipSync(fixture("expected.json.gz")).toString());

export const columnsOf = (table) => Object.fromEntries(table.columns.map(({ name, values }) => [name, [...values]]));

export function assertClose(actual, wanted, what, { relative = 1e-6, absolute = 0 } = {}) {
  assert.is(actual?.length, wanted.length, `${what}: length`);
  for (const [index, value] of wanted.entries()) {
    const near = Math.abs(actual[index] - value) <= absolute + relative * Math.abs(value);
    assert.ok(near, `${what}[${index}] is ${actual[index]}, not ${value}`);
  }
}

export async function assertRefused(promise, code, pattern) {
  const error = await promise.then(
    () => undefined,
    (thrown) => thrown,
  );
  assert.ok(error, `expected a refusal like ${pattern}`);
  assert.match(error.message, pattern);
  assert.is(error.code, code);
}
