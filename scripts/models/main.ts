// Rebuilds bundled models, each to the same bytes on any machine: npm run models -- [NAME...]
import { writeFileSync } from "node:fs";
import { RECIPES } from "./recipes.ts";

const available = Object.keys(RECIPES);
const chosen = process.argv.slice(2);
if (chosen.some((name) => !available.includes(name))) {
  console.error(`usage: npm run models -- [${available.join(" | ")}]`);
  process.exit(2);
}

for (const name of chosen.length > 0 ? chosen : available) {
  const start = performance.now();
  const text = `${JSON.stringify(await RECIPES[name]())}\n`;
  writeFileSync(new URL(`../../packages/survey/models/${name}.json`, import.meta.url), text);
  console.log(`${name}: ${Math.round(text.length / 1000)} kB in ${Math.round((performance.now() - start) / 1000)} s`);
}
