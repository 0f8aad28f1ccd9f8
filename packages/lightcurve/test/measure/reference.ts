// The tables at the end of docs/features.md. Run this file to rewrite them.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { FEATURE_SETS } from "../../src/features/sets.ts";

export const PAGE = fileURLToPath(new URL("../../../../docs/features.md", import.meta.url));

export function currentPage() {
  const [prose] = /^.*<!-- Generated .*? -->\n/s.exec(readFileSync(PAGE, "utf8"));
  const tables = FEATURE_SETS.map(({ name, features }) => {
    const rows = features.map((feature) => `| \`${feature.name}\` | ${feature.summary} | ${feature.minimumBins} |\n`);
    return `\n### ${name}\n\n| Column | Meaning | Fewest bins |\n|---|---|---|\n${rows.join("")}`;
  });
  return prose + tables.join("");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, currentPage());
