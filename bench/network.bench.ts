import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "@flarescope/core";
import { type Cases, CLI, INPUTS, peer, type Row, runJson } from "./harness.ts";

const ROWS = 72_000;
const COLUMNS = 14;
/** Both sides run this often in turn, so that a busy spell cannot favour one. */
const ROUNDS = 2;

/** The peer's problem: Gaussian inputs, labelled by the sign of a product. */
function problemFile(): string {
  const path = join(INPUTS, "network.csv");
  if (existsSync(path)) return path;
  const random = new Random(0);
  const header = [...Array.from({ length: COLUMNS }, (_, column) => `x${column}`), "label"];
  const rows = Array.from({ length: ROWS }, () => {
    const inputs = Array.from({ length: COLUMNS }, () => random.normal());
    return [...inputs.map((value) => value.toFixed(5)), Number(inputs[0] * inputs[1] > 0)];
  });
  writeFileSync(path, `${[header, ...rows].join("\n")}\n`);
  return path;
}

function compare(hidden: string) {
  const train = [process.execPath, CLI, "net", "train", problemFile(), "--out", join(INPUTS, "network.json")];
  const settings = ["--label", "label", "--hidden", hidden, "--epochs", "6", "--validation", "0", "--json"];
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: runJson<{ epochSeconds: number[] }>([...train, ...settings], "0").epochSeconds,
    jax: runJson<{ epochSeconds: number; compileSeconds: number }>(peer("network_jax.py", hidden), "0"),
  }));
  const ours = Math.min(...rounds.flatMap((round) => round.ours));
  const jax = Math.min(...rounds.map((round) => round.jax.epochSeconds));
  const jaxFirst = Math.min(...rounds.map((round) => round.jax.compileSeconds + round.jax.epochSeconds));
  return {
    hidden,
    "epoch, ms": 1000 * ours,
    "JAX, ms": 1000 * jax,
    "times faster": jax / ours,
    "first epoch, ms": 1000 * Math.min(...rounds.map((round) => round.ours[0])),
    "JAX's first, ms": 1000 * jaxFirst,
  };
}

export const cases: Cases = {
  epoch: () => ["48", "110", "23,91"].map(compare),
  wide: () => ["196,196"].map(compare),
  reproduce: () => {
    const command = [process.execPath, CLI, "reproduce", "webbe2023", "--out", join(INPUTS, "webbe2023"), "--json"];
    const { seconds, networks } = runJson<{ seconds: number; networks: Row[] }>(command);
    const accuracies = networks.map((row) => [`test accuracy, ${row.bin_s} s`, row.test_accuracy]);
    return [{ seconds, ...Object.fromEntries(accuracies) }];
  },
};
