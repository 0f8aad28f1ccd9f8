// Writes dist/types: the declarations that the public entries reach, with workspace names made relative paths.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { root, runTool } from "./workspace.mjs";

const EMITTED = join(root, "build/types");
const SPECIFIER = /(?<=\bfrom |\bimport\()"([^"]+)"/g;

/** Where a specifier leads, as a path from the root without its extension. */
function locate(specifier, importer) {
  if (specifier.startsWith(".")) return posix.join(posix.dirname(importer), specifier.replace(/\.(tsx?|js)$/, ""));
  const [, name] = /^@flarescope\/(\w+)$/.exec(specifier) ?? [];
  if (name) return `packages/${name}/src/index`;
  if (specifier.startsWith("#")) {
    const folder = importer.split("/src/")[0];
    const { imports } = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
    return posix.join(folder, imports[specifier].default.replace(/\.ts$/, ""));
  }
  throw new Error(`${importer} puts "${specifier}" in the public types, and users do not have it`);
}

const written = new Set();

function publish(module) {
  if (written.has(module)) return;
  written.add(module);
  const code = readFileSync(join(EMITTED, `${module}.d.ts`), "utf8");
  // Comments hold samples, whose imports are the user's.
  const rewritten = code.replace(new RegExp(`/\\*\\*[^]*?\\*/|${SPECIFIER.source}`, "g"), (text, specifier) => {
    if (!specifier) return text;
    const target = locate(specifier, module);
    publish(target);
    return `"./${posix.relative(posix.dirname(module), target)}.js"`;
  });
  const file = join(root, "dist/types", `${module}.d.ts`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, rewritten);
}

if (existsSync(EMITTED)) rmSync(EMITTED, { recursive: true });
runTool("tsc", ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--rootDir", ".", "--outDir", EMITTED]);
for (const { types } of Object.values(JSON.parse(readFileSync(join(root, "package.json"), "utf8")).exports)) {
  if (types) publish(types.slice("./dist/types/".length, -".d.ts".length));
}
