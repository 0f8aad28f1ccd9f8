// Runs one turbo test task in every package, and ends with the total: test.mjs TASK
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { toolOptions } from "./workspace.mjs";

const args = ["run", process.argv[2], "--only", "--continue", "--concurrency=100%", "--log-order=grouped"];
const turbo = spawn("turbo", [...args, "--ui=stream"], { ...toolOptions, stdio: ["ignore", "pipe", "inherit"] });
const closed = once(turbo, "close");
const counts = { Total: 0, Passed: 0, Skipped: 0 };

for await (const line of createInterface({ input: turbo.stdout })) {
  console.log(line);
  const [, name, count] = /\s(Total|Passed|Skipped):\s+(\d+)$/.exec(stripVTControlCharacters(line)) ?? [];
  if (name) counts[name] += Number(count);
}
const [status] = await closed;
// A test file that crashes fails its task before uvu counts anything.
const failed = Math.max(counts.Total - counts.Passed, status === 0 ? 0 : 1);
console.log(`${counts.Passed} passed, ${failed} failed${counts.Skipped ? `, ${counts.Skipped} skipped` : ""}`);
process.exitCode = failed > 0 || counts.Skipped > 0 || counts.Passed === 0 ? 1 : 0;
