// Installs the workspace if the lockfile has changed, then builds whatever is out of date.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root, runTool } from "./workspace.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const INSTALLED_LOCKFILE = "node_modules/.pnpm/lock.yaml";
const installedByPnpm = existsSync(join(root, INSTALLED_LOCKFILE));

if (!installedByPnpm || read(INSTALLED_LOCKFILE) !== read("pnpm-lock.yaml")) {
  // npm leaves a node_modules of its own when it installs from git, and pnpm cannot adopt that.
  if (!installedByPnpm) rmSync(join(root, "node_modules"), { recursive: true, force: true });
  const { packageManager } = JSON.parse(read("package.json"));
  const install = ["install", "--frozen-lockfile", "--prod=false", "--ignore-scripts"];
  runTool("npx", ["-y", packageManager, ...install, "--config.confirmModulesPurge=false"]);
}
runTool("turbo", ["run", "bundle", "--output-logs=errors-only", "--ui=stream"]);
