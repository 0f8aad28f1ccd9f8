import { readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { flarescope } from "./cli.ts";
import { currentPage, leafCommands, PAGE } from "./reference.ts";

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

test("every option that takes a value states its default, or that it is required", () => {
  const silent = leafCommands().flatMap(({ name, command }) =>
    command.options
      .filter((option) => option.required && !/default|required/.test(command.createHelp().optionDescription(option)))
      .map((option) => `${name} ${option.long}`),
  );
  assert.equal(silent, []);
});

test("docs/cli.md is the current help; reference.ts rewrites it", () => {
  assert.fixture(readFileSync(PAGE, "utf8"), currentPage());
});

test.run();
