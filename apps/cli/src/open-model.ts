import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { bundledModelNames, createModel, loadModel, type Model } from "@flarescope/survey";
import { FlarescopeError } from "@flarescope/wasm";

/** The model that `--model` names: a bundled one, or else a network file. */
export async function openModel(nameOrPath: string): Promise<Model> {
  const names = bundledModelNames();
  if (names.includes(nameOrPath.toLowerCase())) return loadModel(nameOrPath);
  if (!existsSync(nameOrPath)) {
    throw new FlarescopeError(
      "invalid-option",
      `${nameOrPath} is no file, and none of the models ${names.join(", ")}.`,
    );
  }
  const text = await readFile(nameOrPath, "utf8");
  try {
    return createModel(JSON.parse(text), nameOrPath);
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause;
    throw new FlarescopeError("unreadable", `${nameOrPath} is not a model file: it is not JSON.`, { cause });
  }
}
