import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { allottedProcessors, containerProcessors } from "../src/processors.node.ts";

function processorsWith(files) {
  const root = mkdtempSync(join(tmpdir(), "flarescope-cgroup-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), `${text}\n`);
  }
  const processors = containerProcessors(root);
  rmSync(root, { recursive: true });
  return processors;
}

test("a version 2 quota is rounded up, and the tightest ancestor counts", () => {
  assert.is(processorsWith({ "proc/self/cgroup": "0::/", "sys/fs/cgroup/cpu.max": "150000 100000" }), 2);
  const nested = {
    "proc/self/cgroup": "0::/pod/job",
    "sys/fs/cgroup/pod/cpu.max": "300000 100000",
    "sys/fs/cgroup/pod/job/cpu.max": "max 100000",
  };
  assert.is(processorsWith(nested), 3);
});

test("a version 1 quota is found where the container sees its group as the root", () => {
  const files = {
    "proc/self/cgroup": "5:cpuset:/docker/abc\n4:cpu,cpuacct:/docker/abc",
    "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "50000",
    "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000",
  };
  assert.is(processorsWith(files), 1);
  assert.is(processorsWith({ ...files, "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "-1" }), Number.POSITIVE_INFINITY);
});

test("no control groups mean no limit", () => {
  assert.is(processorsWith({}), Number.POSITIVE_INFINITY);
});

test("a Slurm job's allotment holds even where nothing enforces it", () => {
  const { env } = process;
  process.env = { ...env, SLURM_CPUS_PER_TASK: "1" };
  const processors = allottedProcessors();
  process.env = env;
  assert.is(processors, 1);
});

test.run();
