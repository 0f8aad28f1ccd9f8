import { toOnnx } from "@flarescope/core";
import { refuseOverwrite } from "../../files/tables.ts";
import { inFile, openNetwork, saveModel } from "./files.ts";

export async function exportModel(model: string, { out }: { out: string }): Promise<void> {
  refuseOverwrite(out, [model]);
  const network = await openNetwork(model);
  await saveModel(out, await inFile(model, () => toOnnx(network)));
  console.error(`Wrote ${out}.\n  inputs   ${network.inputs.join(", ")}\n  classes  ${network.classes.join(", ")}`);
}
