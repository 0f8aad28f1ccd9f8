import { FlarescopeError } from "@flarescope/core";

/** Of a classic script. A module has none, and needs none. */
const ownAddress = (globalThis.document?.currentScript as HTMLScriptElement | null)?.src;

const loaded = () => Reflect.get(globalThis, Symbol.for("flarescope.engine")) as string | undefined;

/** Unlike an import, a classic script loads from disk and from other origins without CORS headers. */
function addScript(src: string): Promise<unknown> {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

/** Fetches the full engine from beside the embed script. build.mjs leaves the relative import for a user's bundler. */
export async function loadFullEngine(): Promise<string> {
  try {
    // @ts-expect-error The file exists only beside the built script.
    const importIt = () => import("./embed-scan.js");
    if (!loaded()) await (ownAddress ? addScript(new URL("embed-scan.js", ownAddress).href) : importIt());
    return loaded() as string;
  } catch (cause) {
    throw new FlarescopeError("unreadable", "This needs embed-scan.js beside embed.js, and it did not load.", {
      cause,
    });
  }
}
