import type { EmbeddedCurve } from "../embed/embed.d.ts";
import { startFullEngine, watched } from "../engine/client.ts";
import type { Watch } from "../state/job.ts";
import type { NamedFile } from "./dropped-files.ts";
import type { RunSource } from "./overview.ts";

export type ScanRequest = { files: readonly NamedFile[] } | { curves: readonly EmbeddedCurve[] } | { demo: true };

/** Scans in an engine of its own, which then keeps the run. */
export async function scannedSource(request: ScanRequest, watch: Watch): Promise<RunSource> {
  const engine = await startFullEngine();
  try {
    return {
      overview: await watched(engine, watch, (port) => engine.run("scan", { request, port }, [port])),
      curve: (id) => engine.run("scannedCurve", id),
      features: () => engine.run("scannedFeatures", undefined),
      mapFile: () => engine.run("scannedMapFile", undefined),
      close: () => engine.close(),
    };
  } catch (error) {
    engine.close();
    throw error;
  }
}
