import { stat } from "node:fs/promises";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { FlarescopeError } from "@flarescope/core";
import { type Routes, runRoutes, siteRoutes } from "@flarescope/web";
import { USUAL_PORT, type ViewOptions } from "../commands/view.ts";
import { openRunFolder } from "../run/folder.ts";
import { serveOnLoopback } from "../server/loopback.ts";

async function folderRoutes(folder: string): Promise<Routes> {
  const first = await openRunFolder(folder);
  const finishedAt = async () => (await stat(join(folder, "run.json"))).mtimeMs;
  let opened = await finishedAt();
  return runRoutes(first, async (run) => {
    const finished = await finishedAt();
    if (finished === opened) return run;
    const latest = await openRunFolder(folder);
    opened = finished;
    return latest;
  });
}

async function listen(routes: Routes, port: number | undefined): Promise<Server> {
  try {
    return await serveOnLoopback(routes, port ?? USUAL_PORT);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    if (port === undefined) return serveOnLoopback(routes, 0);
    throw new FlarescopeError("conflict", `port ${port} is in use. Choose another with --port, or leave it out.`);
  }
}

export async function view(folder: string | undefined, { port }: ViewOptions): Promise<void> {
  const server = await listen(folder === undefined ? siteRoutes() : await folderRoutes(folder), port);
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  const purpose =
    folder === undefined ? "Drop files on the page to scan them." : `Labels go to ${join(folder, "labels.json")}.`;
  console.error(`Open that address in a browser. ${purpose} Ctrl-C stops the server.`);
}
