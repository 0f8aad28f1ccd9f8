// Writes dist/types: the declarations that the public entries reach, with workspace names made relative paths.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix, relative, sep } from "node:path";
import { root, runTool } from "./workspace.mjs";

const EMITTED = join(root, "build/types");
const SPECIFIER = /(?<=\bfrom |\bimport\()"([^"]+)"/g;

/** Where a specifier leads, as a path from the root without its extension. */
function locate(specifier, importer) {
  const [, kernels] = /^@flarescope\/assembly\/(.+)$/.exec(specifier) ?? [];
  if (kernels) return `assembly/build/${kernels}`;
  const file = relative(root, createRequire(join(root, importer)).resolve(specifier)).replaceAll(sep, "/");
  if (file.includes("node_modules"))
    throw new Error(`${importer} puts "${specifier}" in the public types: mark what needs it @internal`);
  return file.replace(/\.(tsx?|js)$/, "");
}

const written = new Set();

function publish(module) {
  if (written.has(module)) return;
  written.add(module);
  const code = readFileSync(join(module.startsWith("assembly/") ? root : EMITTED, `${module}.d.ts`), "utf8");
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

rmSync(EMITTED, { recursive: true, force: true });
runTool("tsc", [
  "--noEmit",
  "false",
  "--emitDeclarationOnly",
  "--stripInternal",
  "--rootDir",
  ".",
  "--outDir",
  EMITTED,
]);
for (const { types } of Object.values(JSON.parse(readFileSync(join(root, "package.json"), "utf8")).exports)) {
  if (types) publish(types.slice("./dist/types/".length, -".d.ts".length));
}
