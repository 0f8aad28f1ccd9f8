import { execFileSync } from "node:child_process";
import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { demoArchive } from "@flarescope/survey";
import { type Cases, CLI, DATA, INPUTS, peer, type Row, runJson } from "./harness.ts";

const FOLDER = join(INPUTS, "scan");
const RUN = join(FOLDER, "run");
const FILES_A_PART = 10_000;
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

/** Ten thousand different gzipped FITS curves with the demo's population, as a folder or a tar file. Made once. */
function part(index: number, asTar: boolean, binSeconds = 200): string {
  const path = join(FOLDER, `part-${index}-${binSeconds}s${asTar ? ".tar" : ""}`);
  if (existsSync(path)) return path;
  const draft = join(FOLDER, "draft");
  rmSync(draft, { recursive: true, force: true });
  for (let seed = 100 * index, written = 0; written < FILES_A_PART; seed++) {
    for (const { name, bytes } of demoArchive({ seed, binSeconds }).slice(0, FILES_A_PART - written)) {
      mkdirSync(dirname(join(draft, name)), { recursive: true });
      writeFileSync(join(draft, `${name}.gz`), gzipSync(bytes, { level: 1 }));
      written++;
    }
  }
  if (asTar) execFileSync("tar", ["-cf", `${draft}.tar`, "-C", draft, "."]);
  renameSync(asTar ? `${draft}.tar` : draft, path);
  rmSync(draft, { recursive: true, force: true });
  return path;
}

function simulated(files: number, asTar = false): string[] {
  return Array.from({ length: files / FILES_A_PART }, (_, index) => part(index + 1, asTar));
}

/** One whole scan in a new process, into an empty folder unless it `resumes`. */
function timeScan(paths: string[], threads: number, resumes = false) {
  if (!resumes) rmSync(RUN, { recursive: true, force: true });
  const args = ["--import", PRINT_PEAK, CLI, "scan", ...paths, "--out", RUN, "--threads", `${threads}`];
  const began = performance.now();
  const output = execFileSync(process.execPath, args, { encoding: "utf8", stdio: "pipe" });
  const seconds = (performance.now() - began) / 1000;
  const { curves } = JSON.parse(readFileSync(join(RUN, "run.json"), "utf8")).counts;
  return { curves, threads, seconds, "peak MB": Math.round(Number(output.trim().split("\n").at(-1)) / 1024) };
}

function bestScan(paths: string[], threads: number, repeats: number) {
  return Array.from({ length: repeats }, () => timeScan(paths, threads)).sort((a, b) => a.seconds - b.seconds)[0];
}

function storeMegabytes(): number {
  const entries = readdirSync(join(RUN, "flarescope-store"), { recursive: true, withFileTypes: true });
  const bytes = entries.reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0);
  return Math.round(bytes / 2 ** 20);
}

function growth(sizes: number[], asTar: boolean): Row[] {
  const rows = sizes.map((files) => {
    const paths = simulated(files, asTar);
    const first = timeScan(paths, 2);
    return {
      ...first,
      "store MB": storeMegabytes(),
      "rerun seconds": timeScan(paths, 2, true).seconds,
    };
  });
  rmSync(RUN, { recursive: true });
  return rows.map((row) => ({ ...row, "time over the first": row.seconds / rows[0].seconds }));
}

export const cases: Cases = {
  /** The peer's time leaves out Python's start-up and imports. Ours leaves out nothing. */
  chandra() {
    const folder = join(DATA, "chandra");
    const runs = [0, 1, 2].map(() => runJson<{ seconds: number }>(peer("features_numpy.py", folder)).seconds);
    const numpy = Math.min(...runs);
    const [one, two] = [1, 2].map((threads) => bestScan([folder], threads, 3));
    return [{ ...one, "NumPy seconds": numpy, "times faster": numpy / one.seconds }, two];
  },
  small() {
    const folder = join(DATA, "curves/qpe");
    const files = readdirSync(folder).sort().slice(0, 3);
    return [
      bestScan(
        files.map((name) => join(folder, name)),
        2,
        5,
      ),
    ];
  },
  threads() {
    const [one, two] = [1, 2].map((threads) => timeScan(simulated(100_000), threads));
    return [one, { ...two, "times faster": one.seconds / two.seconds }];
  },
  files: () => growth([10_000, 100_000], false),
  tars: () => growth([10_000, 100_000], true),
  /**
   * 50,000 different curves of 25 to 65 bins, each in 20 tar files that are links to one another. Every copy is read,
   * measured, stored and ranked as a curve of its own. Needs 5 GB of disk, which it frees.
   */
  million() {
    const parts = [1, 2, 3, 4, 5].map((index) => part(index, true, 2000));
    const links = join(FOLDER, "links");
    rmSync(links, { recursive: true, force: true });
    mkdirSync(links);
    for (let index = 0; index < 1_000_000 / FILES_A_PART; index++) {
      linkSync(parts[index % parts.length], join(links, `${index}.tar`));
    }
    const row = { ...timeScan([links], 2), "store MB": storeMegabytes() };
    for (const folder of [links, RUN]) rmSync(folder, { recursive: true });
    return [row];
  },
};
