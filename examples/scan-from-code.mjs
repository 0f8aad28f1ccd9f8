// Scans a folder, and prints the evidence for each QPE candidate: node scan-from-code.mjs FOLDER
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describeEvidence, scan } from "flarescope";

const [folder] = process.argv.slice(2);
const files = readdirSync(folder, { recursive: true })
  .filter((name) => statSync(join(folder, name)).isFile())
  .map((name) => ({ name, read: () => readFileSync(join(folder, name)) }));
const { candidates, skipped } = await scan(files);

console.log(`${candidates.rowCount} curves, ${skipped.length} files skipped`);
for (let rank = 0; rank < candidates.rowCount; rank++) {
  const row = candidates.row(rank);
  if (row.class !== "qpe" || row.vetoed) break;
  console.log(`${row.id}: ${describeEvidence(row).join(" ")}`);
}
