import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** One printed row of a benchmark's table. */
export type Row = Record<string, string | number>;

/** What a `*.bench.ts` file exports as `cases`: named measurements, each giving the rows of one table. */
export type Cases = Record<string, () => Row[] | Promise<Row[]>>;

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export const CLI = here("../dist/cli/main.js");
/** Real data, for the cases that use it. */
export const DATA = process.env.FLARESCOPE_DATA ?? here("../../shared/data");
/** Generated inputs, kept between runs. */
export const INPUTS = here("build");
mkdirSync(INPUTS, { recursive: true });

/** Runs a program, and parses its stdout as JSON if it printed any. `cores` pins it with taskset, as "0" or "0,1". */
export function runJson<Result>(command: string[], cores?: string): Result {
  const [program, ...args] = cores ? ["taskset", "-c", cores, ...command] : command;
  const text = execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 30, stdio: ["ignore", "pipe", "pipe"] });
  return JSON.parse(text.trim() || "null");
}

/** The command that runs a script of bench/peers with the Python named by `FLARESCOPE_PYTHON`. */
export function peer(script: string, ...args: string[]): string[] {
  return [process.env.FLARESCOPE_PYTHON ?? "python3", here(`peers/${script}`), ...args];
}

/** The shortest of `repeats` runs, in seconds. */
export async function bestSeconds(work: () => unknown, repeats = 3): Promise<number> {
  let best = Number.POSITIVE_INFINITY;
  for (let run = 0; run < repeats; run++) {
    const began = performance.now();
    await work();
    best = Math.min(best, (performance.now() - began) / 1000);
  }
  return best;
}
