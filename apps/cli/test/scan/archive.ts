import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { demoArchive } from "@flarescope/survey";
import * as assert from "uvu/assert";
import { flarescope } from "../cli.ts";

const RESULT_FILES = ["candidates.csv", "features.csv", "eruptions.csv", "skipped.csv", "map.json"];

export const DEMO_FILES = demoArchive();
export const NOT_A_CURVE = { name: "broken.lc", bytes: DEMO_FILES[0].bytes.subarray(0, 4000) };

export function writeArchive(folder, files) {
  for (const { name, bytes } of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

export function succeed(args, options) {
  const result = flarescope(args, options);
  assert.is(result.status, 0, result.stderr);
  return result;
}

export function assertSameResults(run, expected) {
  for (const name of RESULT_FILES) {
    assert.ok(readFileSync(join(run, name)).equals(readFileSync(join(expected, name))), `${name} differs`);
  }
}

/** One of the leading columns of a table that has no quoted cell in them. */
export function columnOf(path, name) {
  const [header, ...rows] = readFileSync(path, "utf8").trimEnd().split("\n");
  return rows.map((row) => row.split(",")[header.split(",").indexOf(name)]);
}
