// Builds dist/: the site (one file), the same page as a string for the report and the local server, and the embed script.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";

async function bundle(options) {
  const common = { bundle: true, minify: true, write: false, format: "iife", target: "es2022", logLevel: "warning" };
  return (await build({ ...common, legalComments: "eof", ...options })).outputFiles[0].text;
}

/** Supplies a module that exists on no disk. `contents` gets the importing file's path, and gives the module's text. */
function supply(filter, contents, loader = "js") {
  const namespace = filter.source;
  return {
    name: namespace,
    setup(bundler) {
      const variants = [];
      bundler.onResolve({ filter }, ({ importer }) => {
        // Importers that get the same text share one module.
        const text = contents(importer);
        if (!variants.includes(text)) variants.push(text);
        return { path: String(variants.indexOf(text)), namespace };
      });
      bundler.onLoad({ filter: /.*/, namespace }, ({ path }) => ({ contents: variants[path], loader }));
    },
  };
}

/**
 * An engine is all that runs off the page's thread. It is one function that can also play the worker of each of
 * `packages`, and starts those from its own text: the readers, kernels and models ship once instead of once a worker.
 */
async function buildEngine(entry, packages) {
  const folderOf = (name) => resolve("../../packages", name);
  const roles = [["", resolve(entry)], ...packages.map((name) => [name, resolve(folderOf(name), "src/worker.ts")])];
  const contents = roles.map(([role, path]) => `if (flarescopeRole === "${role}") import(${JSON.stringify(path)});`);
  const ownText = (importer) =>
    `export default "(" + flarescopeEngine + ")('${packages.find((name) => importer.startsWith(folderOf(name)))}')";`;
  const body = await bundle({
    stdin: { contents: contents.join(""), resolveDir: "." },
    plugins: [supply(/^#worker$/, ownText)],
  });
  return `(function flarescopeEngine(flarescopeRole){${body}\n})("")`;
}

const [lightEngine, fullEngine, styles] = await Promise.all([
  buildEngine("src/engine/worker.ts", ["core"]),
  buildEngine("src/engine/full-worker.ts", ["core", "survey"]),
  bundle({ entryPoints: ["src/styles/index.css"], format: undefined }),
]);
const texts = (engine) => [
  supply(/^#engine$/, () => engine, "text"),
  supply(/^#styles$/, () => styles, "text"),
  supply(/^#worker$/, () => "", "text"),
];
const [script, embed] = await Promise.all([
  bundle({ entryPoints: ["src/page/main.ts"], plugins: texts(fullEngine) }),
  bundle({
    entryPoints: ["src/embed/main.ts"],
    plugins: texts(lightEngine),
    conditions: ["embed", "module"],
    external: ["./embed-scan.js"],
  }),
]);

// esbuild escapes "</script", but in a script "<!--" also changes how HTML is parsed.
const inlineScript = script.replaceAll("<!--", "\\x3c!--");
/** The page can reach no address but its own, so nothing that it reads can be uploaded. */
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(inlineScript).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
];
const icon = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><path d='M1 19h3L7 4l3 15h4l3-15 3 15h3' fill='none' stroke='#d55e00' stroke-width='2.5' stroke-linejoin='round'/></svg>`;
const head = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>flarescope</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}">
<body style="margin:0;height:100dvh">
<noscript>The flarescope explorer needs JavaScript. A run's ranked table is also in its candidates.csv.</noscript>
`;
const tail = `<script>${inlineScript}</script>\n`;

mkdirSync("dist/site", { recursive: true });
writeFileSync("dist/site/index.html", head + tail);
writeFileSync("dist/page.js", `export default ${JSON.stringify({ head, tail })};\n`);
writeFileSync("dist/embed.js", embed);
// Valid both as a classic script and as a module.
writeFileSync("dist/embed-scan.js", `globalThis[Symbol.for("flarescope.engine")] = ${JSON.stringify(fullEngine)};\n`);
