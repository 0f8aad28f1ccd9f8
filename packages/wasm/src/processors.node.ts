import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";

/** What V8 reserves for a thread's code and objects, and room for its wasm memories. */
const ADDRESS_BYTES_A_THREAD = 2 ** 31;

function textOf(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

/** The CPU time that a control group may use, in processors: version 2 keeps it in one file, version 1 in two. */
function quotaOf(group: string): number {
  const text =
    textOf(join(group, "cpu.max")) ||
    ["quota", "period"].map((part) => textOf(join(group, `cpu.cfs_${part}_us`))).join(" ");
  const [quota, period] = text.trim().split(/\s+/).map(Number);
  return quota > 0 && period > 0 ? Math.ceil(quota / period) : Number.POSITIVE_INFINITY;
}

/** The tightest quota on this process's control group or any above it, as `docker --cpus` and Kubernetes set them. */
export function containerProcessors(root = "/"): number {
  const quotas = textOf(join(root, "proc/self/cgroup"))
    .split("\n")
    .flatMap((line) => {
      const [, controllers, path] = /^\d+:([^:]*):(.*)$/.exec(line) ?? [];
      if (path === undefined || (controllers !== "" && !controllers.split(",").includes("cpu"))) return [];
      const mount = join(root, "sys/fs/cgroup", controllers && "cpu");
      const steps = path.split("/");
      return steps.map((_, depth) => quotaOf(join(mount, ...steps.slice(0, depth + 1))));
    });
  return Math.min(...quotas);
}

/** The limit that `ulimit -v` sets, in bytes. Infinite without one. */
export function addressSpaceLimit(): number {
  const [, bytes = "Infinity"] = /^Max address space +(\d+)/m.exec(textOf("/proc/self/limits")) ?? [];
  return Number(bytes);
}

/** The threads that this process has room for: by its affinity mask, its container, its Slurm job and `ulimit -v`. */
export function allottedProcessors(): number {
  const { SLURM_CPUS_PER_TASK, SLURM_CPUS_ON_NODE } = process.env;
  const job = Number.parseInt(SLURM_CPUS_PER_TASK ?? SLURM_CPUS_ON_NODE ?? "", 10);
  const workersThatFit = Math.max(1, Math.floor(addressSpaceLimit() / ADDRESS_BYTES_A_THREAD) - 1);
  return Math.min(
    availableParallelism(),
    containerProcessors(),
    workersThatFit,
    job > 0 ? job : Number.POSITIVE_INFINITY,
  );
}
