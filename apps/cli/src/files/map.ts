import { FlarescopeError, Som } from "@flarescope/core";
import { loadBytes } from "./bytes.ts";

export async function loadMap(path: string): Promise<Som> {
  const text = new TextDecoder().decode(await loadBytes(path));
  try {
    return Som.fromJSON(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof FlarescopeError ? error.message : "this is not a map, or it has been cut short.";
    throw new FlarescopeError("unreadable", `${path}: ${cause}`);
  }
}
