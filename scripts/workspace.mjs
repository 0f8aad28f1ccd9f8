// What the set-up scripts share. They run before anything is installed, so this imports only Node's own modules.
import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Options for spawning one of the workspace's tools, such as `turbo`, by name. */
export const toolOptions = {
  cwd: root,
  shell: process.platform === "win32",
  env: {
    ...process.env,
    PATH: join(root, "node_modules", ".bin") + delimiter + process.env.PATH,
    TURBO_TELEMETRY_DISABLED: "1",
    TURBO_NO_UPDATE_NOTIFIER: "1",
  },
};

/** Runs a tool with its output on stderr, and ends this process if it fails. */
export function runTool(command, args, extraEnv = {}) {
  const env = { ...toolOptions.env, ...extraEnv };
  const { status, error } = spawnSync(command, args, { ...toolOptions, env, stdio: ["ignore", 2, 2] });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}
