import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { FlarescopeError } from "@flarescope/core";
import { formatRanges } from "@flarescope/survey/stages";
import { slurmFolder } from "./folder.ts";
import { quote } from "./quote.ts";

export interface Submission {
  /** The run's folder. */
  readonly out: string;
  /** The arguments of `scan`, but for `--shard`, and of `merge`. */
  readonly scanArguments: readonly string[];
  readonly mergeArguments: readonly string[];
  readonly shardCount: number;
  /** The shards to run. With none, only the merge is submitted. */
  readonly shards: readonly number[];
  /** The user's own options, which override ours. */
  readonly sbatchOptions: readonly string[];
  readonly threads: number | undefined;
}

function runSlurm(program: string, args: readonly string[]) {
  const result = spawnSync(program, args, { encoding: "utf8" });
  if (!result.error) return result;
  const fix = "Use --slurm on a machine that can submit Slurm jobs.";
  throw new FlarescopeError("invalid-data", `cannot run ${program} (${result.error.message}). ${fix}`);
}

/** The jobs of the last submission that are still waiting or running. */
export function activeJobs(out: string): string[] {
  const record = join(slurmFolder(out), "jobs.txt");
  if (!existsSync(record)) return [];
  const submitted = readFileSync(record, "utf8").trim().split("\n");
  const { status, stdout, stderr } = runSlurm("squeue", ["--me", "--noheader", "--format=%F"]);
  if (status !== 0) throw new FlarescopeError("invalid-data", `squeue failed: ${stderr.trim()}`);
  return submitted.filter((job) => stdout.split(/\s+/).includes(job));
}

/** `subcommand` is shell code; every argument stays text. */
function writeScript(path: string, subcommand: string, args: readonly string[]): void {
  const command = [quote(process.execPath), quote(process.argv[1]), subcommand, ...args.map(quote)].join(" ");
  writeFileSync(path, `#!/bin/sh\ncd ${quote(process.cwd())} || exit\nexec ${command}\n`, { mode: 0o755 });
}

/** Slurm reads "%" in a log's path as a pattern, and a backslash turns all patterns off. */
function logPath(folder: string, name: string): string {
  if (!folder.includes("\\")) return join(folder.replaceAll("%", "%%"), name);
  throw new FlarescopeError(
    "invalid-option",
    "Slurm cannot write logs to a path with a backslash. Choose another --out.",
  );
}

/** The `sbatch` commands of a submission, each as its arguments: the array's, if any shard runs, and the merge's. */
export function prepareJobs(submission: Submission): { array?: string[]; merge: string[] } {
  const { out, shards, shardCount, sbatchOptions, threads } = submission;
  const folder = resolve(slurmFolder(out));
  mkdirSync(folder, { recursive: true });
  const [scanScript, mergeScript] = [join(folder, "scan.sh"), join(folder, "merge.sh")];
  writeScript(scanScript, `scan --shard "$SLURM_ARRAY_TASK_ID/${shardCount}"`, submission.scanArguments);
  writeScript(mergeScript, "merge", submission.mergeArguments);
  const options = (name: string, log: string) => [
    "--parsable",
    `--job-name=flarescope-${name}`,
    `--output=${logPath(folder, log)}`,
    ...(threads ? [`--cpus-per-task=${threads}`] : []),
    ...sbatchOptions,
  ];
  return {
    array:
      shards.length > 0
        ? [...options("scan", "shard-%a.log"), `--array=${formatRanges(shards)}`, scanScript]
        : undefined,
    merge: [...options("merge", "merge.log"), mergeScript],
  };
}

/** Submits the jobs, and gives their numbers. */
export function submitJobs(out: string, { array, merge }: ReturnType<typeof prepareJobs>): string[] {
  const jobs: string[] = [];
  const submit = (args: readonly string[]) => {
    const { status, stdout, stderr } = runSlurm("sbatch", args);
    const [job] = /^\d+/m.exec(stdout) ?? [];
    if (status !== 0 || !job) {
      const left = jobs.length > 0 ? ` The shards run as job ${jobs[0]}: merge them with \`flarescope merge\`.` : "";
      throw new FlarescopeError("invalid-data", `sbatch submitted no job: ${(stderr || stdout).trim()}${left}`);
    }
    jobs.push(job);
    writeFileSync(join(slurmFolder(out), "jobs.txt"), `${jobs.join("\n")}\n`);
  };
  if (array) submit(array);
  // After any end, not only a good one: the merge then names the failed shards, and no job waits for ever.
  submit([...merge.slice(0, -1), ...jobs.map((job) => `--dependency=afterany:${job}`), ...merge.slice(-1)]);
  return jobs;
}
