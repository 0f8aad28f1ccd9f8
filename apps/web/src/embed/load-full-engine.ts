import { FlarescopeError } from "@flarescope/core";

/** Of a classic script. A module has none, and needs none. */
const ownAddress = (globalThis.document?.currentScript as HTMLScriptElement | null)?.src;

/** Fetches the full engine from beside the embed script. build.mjs leaves the relative import for a user's bundler. */
export async function loadFullEngine(): Promise<string> {
  try {
    // @ts-expect-error The file exists only beside the built script.
    const loading = ownAddress ? import(new URL("embed-scan.js", ownAddress).href) : import("./embed-scan.js");
    return (await loading).default;
  } catch (cause) {
    throw new FlarescopeError("unreadable", "This needs embed-scan.js beside embed.js, and it did not load.", {
      cause,
    });
  }
}
