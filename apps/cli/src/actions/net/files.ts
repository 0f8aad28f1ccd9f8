import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { FlarescopeError, Network } from "@flarescope/core";
import { fileError, loadBytes, nameOf, statsOf } from "../../files/bytes.ts";

/** Runs `work`, and puts the file's name before any complaint about its contents. */
export async function inFile<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof SyntaxError) throw new FlarescopeError("unreadable", `${path}: not a model file.`, { cause });
    if (!(cause instanceof FlarescopeError) || cause.code === "invalid-option") throw cause;
    throw new FlarescopeError(cause.code, `${nameOf(path)}: ${cause.message}`, { cause });
  }
}

/** A bundled network, or any network file, whatever its inputs. */
export async function openNetwork(nameOrPath: string): Promise<Network> {
  if (!statsOf(nameOrPath)?.isFile())
    return (await (await import("../../open-model.ts")).openModel(nameOrPath)).network;
  const text = new TextDecoder().decode(await loadBytes(nameOrPath));
  return inFile(nameOrPath, () => Network.fromJSON(JSON.parse(text)));
}

export async function saveModel(path: string, content: Network | Uint8Array): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content instanceof Network ? `${JSON.stringify(content)}\n` : content);
  } catch (error) {
    throw fileError(path, error);
  }
}
