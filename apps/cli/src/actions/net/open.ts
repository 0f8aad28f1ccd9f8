import { Network } from "@flarescope/core";
import { statsOf } from "../../files/bytes.ts";
import { inFile, loadJson } from "../../files/saved.ts";

/** A bundled network, or any network file, whatever its inputs. */
export async function openNetwork(nameOrPath: string): Promise<Network> {
  if (!statsOf(nameOrPath)?.isFile()) {
    const { openModel } = await import("../../open-model.ts");
    return (await openModel(nameOrPath)).network;
  }
  const json = await loadJson(nameOrPath, "model file");
  return inFile(nameOrPath, () => Network.fromJSON(json));
}
