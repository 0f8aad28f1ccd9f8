import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** Starts the Chromium named by `FLARESCOPE_CHROMIUM`, or else the one on PATH. */
export function launchChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.FLARESCOPE_CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("no chromium on PATH: install it, or set FLARESCOPE_CHROMIUM to its path");
  return chromium.launch({ executablePath, args: QUIET });
}
