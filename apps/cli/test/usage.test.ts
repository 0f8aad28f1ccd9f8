import { test } from "uvu";
import * as assert from "uvu/assert";
import { flarescope } from "./cli.ts";

test("help goes to stdout and succeeds", () => {
  const { status, stdout } = flarescope(["--help"]);
  assert.is(status, 0);
  assert.match(stdout, "Usage: flarescope");
});

test("wrong usage exits 2 without a stack trace", () => {
  const { status, stderr } = flarescope(["--no-such-option"]);
  assert.is(status, 2);
  assert.match(stderr, "unknown option");
  assert.not.match(stderr, "    at ");
});

test.run();
