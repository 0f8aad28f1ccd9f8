import { readFile } from "node:fs/promises";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

/** A figure 640 pixels wide fills a journal's column at over 300 dots an inch. */
const ZOOM = 2;

let loading: Promise<Uint8Array> | undefined;

/** scripts/bundle.mjs puts both files beside this code. */
async function loadRendererAndFont(): Promise<Uint8Array> {
  await initWasm(readFile(new URL("./resvg.wasm", import.meta.url)));
  return readFile(new URL("./arimo.ttf", import.meta.url));
}

export async function toPng(svg: string): Promise<Uint8Array> {
  loading ??= loadRendererAndFont();
  const fontBuffers = [await loading];
  const renderer = new Resvg(svg, { font: { fontBuffers }, fitTo: { mode: "zoom", value: ZOOM } });
  const image = renderer.render();
  try {
    return image.asPng();
  } finally {
    image.free();
    renderer.free();
  }
}
