// Runs the *.test.ts files below a folder: uvu.mjs FOLDER [PATTERN]
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./workspace.mjs";

const [folder, pattern = ""] = process.argv.slice(2);

// uvu passes a file that never runs its suite.
for (const name of readdirSync(folder, { recursive: true })) {
  if (name.endsWith(".test.ts") && !/^\w+\.run\(\);$/m.test(readFileSync(join(folder, name), "utf8"))) {
    throw new Error(`${join(folder, name)} never calls test.run()`);
  }
}
const uvu = join(root, "node_modules/uvu/bin.js");
const args = ["--import", "tsx", uvu, folder, `${pattern}.*\\.test\\.ts$`];
process.exit(spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1);
