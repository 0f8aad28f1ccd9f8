import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../../dist/cli/main.js", import.meta.url));

/** Runs the built command, and gives its `status`, `stdout` and `stderr`. */
export function flarescope(args, options = {}) {
  return spawnSync(process.execPath, [CLI, ...args], { encoding: "utf8", maxBuffer: 2 ** 28, ...options });
}

const scratchRoot = mkdtempSync(join(tmpdir(), "flarescope-test-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** An empty folder that is removed when the tests end. */
export function scratchFolder() {
  return mkdtempSync(join(scratchRoot, "case-"));
}
