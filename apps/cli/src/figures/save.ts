import { dirname, extname } from "node:path";
import { FlarescopeError } from "@flarescope/core";
import { statsOf } from "../files/bytes.ts";
import { saveFile } from "../files/saved.ts";

export const FIGURE_FORMATS = ["svg", "png"] as const;
export type FigureFormat = (typeof FIGURE_FORMATS)[number];

/** The format that a path's extension names. Call it before long work, so that a wrong name fails at once. */
export function figureFormat(path: string): FigureFormat {
  const format = FIGURE_FORMATS.find((name) => `.${name}` === extname(path).toLowerCase());
  if (!format) throw new FlarescopeError("invalid-option", `${path}: a figure's name must end in .svg or .png.`);
  return format;
}

/** Throws if something other than a folder is in the way. */
export function requireFolder(path: string): void {
  if (statsOf(path)?.isDirectory() === false) throw new FlarescopeError("conflict", `${path} is a file, not a folder.`);
}

/** Writes a figure as SVG or PNG, by the path's extension, making its folder if need be. */
export async function saveFigure(svg: string, path: string): Promise<void> {
  const content = figureFormat(path) === "svg" ? svg : await (await import("./png.ts")).toPng(svg);
  requireFolder(dirname(path));
  await saveFile(path, content);
}
