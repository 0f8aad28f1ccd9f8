// Writes the licences of the libraries that are bundled into dist/.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, toolOptions } from "./workspace.mjs";

const listing = execFileSync("pnpm", ["--recursive", "licenses", "list", "--prod", "--json"], toolOptions);
const notices = Object.values(JSON.parse(listing))
  .flat()
  .filter(({ name }) => !name.startsWith("@types/"))
  .map(({ name, license, paths: [folder] }) => {
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`${name} (${license})`, ...files.map((file) => readFileSync(join(folder, file), "utf8"))].join("\n\n");
  });
writeFileSync(join(root, "dist/THIRD-PARTY-LICENSES.txt"), notices.join(`\n${"-".repeat(80)}\n`));
