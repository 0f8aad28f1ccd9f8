import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { FlarescopeError, Som } from "@flarescope/core";
import { fileError, loadBytes, nameOf } from "./bytes.ts";

/** Runs `work`, and puts the file's name before any complaint about its contents. */
export async function inFile<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    if (!(cause instanceof FlarescopeError) || cause.code === "invalid-option") throw cause;
    throw new FlarescopeError(cause.code, `${nameOf(path)}: ${cause.message}`, { cause });
  }
}

/** The parsed content of a file that should hold a `kind`, such as "map". */
export async function loadJson(path: string, kind: string): Promise<unknown> {
  const text = new TextDecoder().decode(await loadBytes(path));
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new FlarescopeError("unreadable", `${path}: this is not a ${kind}, or it has been cut short.`, { cause });
  }
}

export async function loadMap(path: string): Promise<Som> {
  const json = await loadJson(path, "map");
  return inFile(path, () => Som.fromJSON(json));
}

/** Writes a file, making its folder if need be. */
export async function saveFile(path: string, content: string | Uint8Array): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
  } catch (error) {
    throw fileError(path, error);
  }
}

export function saveJson(path: string, value: unknown): Promise<void> {
  return saveFile(path, `${JSON.stringify(value)}\n`);
}
