import { readFileSync, type Stats, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { FlarescopeError } from "@flarescope/core";
import { LIMITS } from "@flarescope/io";

export const STDIN = "-";

/** A failure of the file system, in plain words and with the path first. */
export function fileError(path: string, error: unknown): unknown {
  const { errno, code } = error as NodeJS.ErrnoException;
  if (code === "ERR_FS_FILE_TOO_LARGE") {
    return new FlarescopeError("too-large", `${path}: the file passes the limit of ${LIMITS.fileBytes >> 20} MiB.`);
  }
  const cause = code === "EISDIR" ? "this is a folder, not a file" : getSystemErrorMap().get(errno ?? 0)?.[1];
  return cause ? new FlarescopeError("unreadable", `${path}: ${cause}.`, { cause: error }) : error;
}

/** Undefined for a path that leads nowhere. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function nameOf(path: string): string {
  return path === STDIN ? "stdin" : path;
}

/** The content of a file, or of stdin for "-". */
export async function loadBytes(path: string): Promise<Uint8Array> {
  try {
    return path === STDIN ? await buffer(process.stdin) : readFileSync(path);
  } catch (error) {
    throw fileError(path, error);
  }
}
