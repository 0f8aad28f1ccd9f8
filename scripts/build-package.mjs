// A package's build. Its `src/worker.ts` becomes a module that exports the bundled script as one string, for Node
// and for browsers: a pool starts workers from that text, so no user's bundler has a worker file to find.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

/** Workers start no workers, so inside one every `#worker` is empty. */
const withoutNestedWorkers = {
  name: "without-nested-workers",
  setup(bundler) {
    bundler.onResolve({ filter: /^#worker$/ }, ({ path }) => ({ path, namespace: "nested" }));
    bundler.onLoad({ filter: /.*/, namespace: "nested" }, () => ({ contents: "", loader: "text" }));
  },
};

mkdirSync("dist", { recursive: true });
for (const platform of ["node", "browser"]) {
  const options = { platform, bundle: true, write: false, target: "es2022", plugins: [withoutNestedWorkers] };
  // Bundling the library proves that it resolves on this platform.
  await build({ ...options, entryPoints: ["src/index.ts"], format: "esm" });
  if (existsSync("src/worker.ts")) {
    const { outputFiles } = await build({ ...options, entryPoints: ["src/worker.ts"], format: "iife", minify: true });
    writeFileSync(`dist/worker.${platform}.js`, `export default ${JSON.stringify(outputFiles[0].text)};\n`);
  }
}
