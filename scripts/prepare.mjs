// npm runs this before it packs the root, which it also does to install from git.
import { runTool } from "./workspace.mjs";

// pnpm runs `prepare` after every install, the one that the build starts included.
const underPnpmInstall = process.env.npm_config_user_agent?.startsWith("pnpm") && process.env.npm_command !== "pack";

if (!underPnpmInstall && !process.env.FLARESCOPE_PREPARING) {
  // Settings of the outer `npm install` that must not reach the workspace's own.
  const outer = ["global", "prefix", "location", "omit", "dry_run"].map((name) => [`npm_config_${name}`, undefined]);
  const env = { ...Object.fromEntries(outer), FLARESCOPE_PREPARING: "1" };
  runTool("node", ["scripts/build.mjs"], env);
  runTool("node", ["scripts/licences.mjs"], env);
}
