import { existsSync } from "node:fs";
import { bundledModelNames, createModel, loadModel, type Model } from "@flarescope/survey";
import { FlarescopeError } from "@flarescope/wasm";
import { loadJson } from "./files/saved.ts";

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
  return createModel(await loadJson(nameOrPath, "model file"), nameOrPath);
}
