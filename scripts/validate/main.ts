// Checks the product against real data: npm run validate -- DATA_FOLDER [CHECK...]
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Check } from "./check.ts";

const SUFFIX = ".check.ts";
const [data, ...chosen] = process.argv.slice(2);
const available = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));

if (!data || !existsSync(data) || chosen.some((name) => !available.includes(name))) {
  console.error(`usage: npm run validate -- DATA_FOLDER [${available.join(" | ")}]`);
  process.exit(2);
}

const verdicts: boolean[] = [];
for (const name of chosen.length > 0 ? chosen : available) {
  const { check }: { check: Check } = await import(`./${name}${SUFFIX}`);
  const scratch = mkdtempSync(join(tmpdir(), "flarescope-validate-"));
  console.log(`\n${name}`);
  try {
    for (const { what, figure, passed } of await check({ data: resolve(data), scratch })) {
      console.log(`  ${passed === undefined ? "    " : passed ? "ok  " : "FAIL"} ${what}: ${figure}`);
      if (passed !== undefined) verdicts.push(passed);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
const failed = verdicts.filter((passed) => !passed).length;
console.log(`\n${verdicts.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
