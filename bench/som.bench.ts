// Each timing is a fresh process, ours and the peer's in turn, and the best of a few is kept.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Cases, CLI, DATA, INPUTS, peer, type Row, runJson } from "./harness.ts";

interface Result {
  seconds: number;
  meanSquaredDistance: number;
  peakMegabytes: number;
}

interface Job {
  table: string;
  size?: string;
  sigma?: string;
  threads?: number[];
  repeats?: number;
}

/** The peer's environments: OpenBLAS on the best kernel that it finds, and on its AVX2 one, which crashes if its blocks outgrow 512 kB. */
const BLAS_SETTINGS = [
  ["env", "-u", "OPENBLAS_CORETYPE", "-u", "OPENBLAS_L2_SIZE"],
  ["env", "OPENBLAS_CORETYPE=Haswell", "OPENBLAS_L2_SIZE=512"],
];

function input(name: string, script: string, ...args: string[]): string {
  const path = join(INPUTS, `som-${name}.npy`);
  if (!existsSync(path)) runJson(peer(script, path, ...args));
  return path;
}

const catalogue = (rows = 128_925) => input(`catalogue-${rows}`, "make_catalogue.py", `${rows}`);
const generated = (kind: string, rows: number, columns: number) =>
  input(`${kind}-${rows}x${columns}`, "make_table.py", kind, `${rows}`, `${columns}`);
const xmm = () => input("xmm", "make_table.py", "csv", join(DATA, "catalogues/xmm_serendipitous_labelled.csv"));

function ours(table: string, ...args: string[]): string[] {
  const out = join(INPUTS, "som-map.json");
  return [process.execPath, CLI, "som", "train", table, "--out", out, "--scale", "none", "--json", ...args];
}

function bestOf(commands: string[][], repeats: number): Result[] {
  const rounds = Array.from({ length: repeats }, () => commands.map((command) => runJson<Result>(command)));
  return commands.map((_, index) => rounds.map((round) => round[index]).sort((a, b) => a.seconds - b.seconds)[0]);
}

function besideNumpy(
  name: string,
  { table, size = "45x40", sigma = "6,1.5,1", threads = [1, 2], repeats = 3 }: Job,
): Row[] {
  const kernels = BLAS_SETTINGS.map((setting) => runJson<string>([...setting, ...peer("blas_kernel.py")]));
  return threads.map((count) => {
    const args = ["--size", size, "--epochs", "10,10", "--sigma", sigma, "--threads", `${count}`];
    const theirs = BLAS_SETTINGS.map((setting) => [...setting, ...peer("som_numpy.py", table, ...args)]);
    const [our, ...peers] = bestOf([ours(table, ...args), ...theirs], repeats);
    const row: Row = { table: name, map: size, threads: count, seconds: our.seconds };
    peers.forEach(({ seconds }, index) => {
      row[`NumPy s (${kernels[index]})`] = seconds;
      row[`speed-up (${kernels[index]})`] = seconds / our.seconds;
    });
    const change = our.meanSquaredDistance / peers[0].meanSquaredDistance - 1;
    return { ...row, "error vs NumPy": `${(100 * change).toFixed(3)}%`, "peak MB": our.peakMegabytes };
  });
}

export const cases: Cases = {
  catalogue: () => besideNumpy("128,925 x 31", { table: catalogue() }),
  xmm: () => [
    ...besideNumpy("XMM, 22,715 x 18", { table: xmm() }),
    ...besideNumpy("XMM, 22,715 x 18", { table: xmm(), size: "31x24", sigma: "4,1,1" }),
  ],
  "large-map": () =>
    besideNumpy("128,925 x 31", { table: catalogue(), size: "100x100", sigma: "13,3.25,1", repeats: 1 }),
  noise: () => besideNumpy("noise, 128,925 x 31", { table: generated("noise", 128_925, 31), repeats: 2 }),
  columns: () =>
    [3, 128, 784].flatMap((columns) =>
      besideNumpy(`20,000 x ${columns}`, { table: generated("curved", 20_000, columns), threads: [1], repeats: 1 }),
    ),
  "few-rows": () => besideNumpy("500 x 31", { table: catalogue(500), size: "12x9", sigma: "2,1,1", threads: [1] }),
  "many-rows": () =>
    besideNumpy("1,300,000 x 31", {
      table: input("repeated", "make_table.py", "repeat", "1300000", catalogue()),
      threads: [2],
      repeats: 1,
    }),
  online: () => {
    const table = catalogue();
    const schedule = ["--size", "45x40", "--epochs", "1,0", "--sigma", "6,1,1"];
    const commands = [
      ours(table, "--algorithm", "online", "--threads", "1", ...schedule),
      peer("som_minisom.py", table, "45x40", "6"),
    ];
    const [our, theirs] = bestOf(commands, 1);
    return [
      {
        table: "128,925 x 31, one pass",
        seconds: our.seconds,
        "MiniSom s": theirs.seconds,
        "speed-up": theirs.seconds / our.seconds,
        "mean squared distance": our.meanSquaredDistance,
        "MiniSom's": theirs.meanSquaredDistance,
      },
    ];
  },
};
