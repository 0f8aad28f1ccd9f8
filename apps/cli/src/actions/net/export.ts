import { toOnnx } from "@flarescope/core";
import { inFile, saveFile } from "../../files/saved.ts";
import { refuseOverwrite } from "../../files/tables.ts";
import { openNetwork } from "./open.ts";

export async function exportModel(model: string, { out }: { out: string }): Promise<void> {
  refuseOverwrite(out, [model]);
  const network = await openNetwork(model);
  await saveFile(out, await inFile(model, () => toOnnx(network)));
  console.error(`Wrote ${out}.\n  inputs   ${network.inputs.join(", ")}\n  classes  ${network.classes.join(", ")}`);
}
