// The tables at the end of docs/features.md. Run this file to rewrite them.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { FEATURE_SETS } from "../../src/features/sets.ts";

export const PAGE = fileURLToPath(new URL("../../../../docs/features.md", import.meta.url));

/** Padded, as the formatter would leave it. */
function table(header, rows) {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |\n`;
  return [header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("");
}

export function currentPage() {
  const [prose] = /^.*<!-- Generated .*? -->\n/s.exec(readFileSync(PAGE, "utf8"));
  const tables = FEATURE_SETS.map(({ name, features }) => {
    const rows = features.map((feature) => [`\`${feature.name}\``, feature.summary, `${feature.minimumBins}`]);
    return `\n### ${name}\n\n${table(["Column", "Meaning", "Fewest bins"], rows)}`;
  });
  return prose + tables.join("");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, currentPage());
