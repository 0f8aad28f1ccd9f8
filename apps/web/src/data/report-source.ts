import { type Column, FlarescopeError } from "@flarescope/core";
import { packedLength } from "@flarescope/survey/stages";
import type { Overview, RunSource } from "./overview.ts";
import { REPORT_OPENING } from "./page-data.ts";
import { unpackWhole } from "./unpack-whole.ts";

/** A report's data is this, packed, and then each curve, packed by itself. */
export interface ReportIndex {
  readonly overview: Overview;
  /** For each row, where its curve starts, counted from the end of the index. */
  readonly curveStarts: Float64Array;
  readonly features: readonly Column[];
  readonly mapFile: string;
}

/** The data of a report, from its HTML. */
export function reportInHtml(html: string, name: string): string {
  const opening = html.indexOf(REPORT_OPENING);
  const end = html.indexOf("<", opening + 1);
  // The page's own script holds the same words, but not at the start of a line.
  if (html[opening - 1] === "\n" && end > 0) return html.slice(opening + REPORT_OPENING.length, end);
  throw new FlarescopeError("unreadable", `${name} is not a whole flarescope report.`);
}

export function reportSource(base64: string): RunSource {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const packAt = (start: number) => bytes.subarray(start, start + packedLength(bytes.subarray(start)));
  const index = packAt(0);
  const { overview, curveStarts, features, mapFile } = unpackWhole<ReportIndex>(index, "This report");
  const ids = overview.columns.find(({ name }) => name === "id")?.values as readonly string[];
  return {
    overview,
    curve: async (id) => unpackWhole(packAt(index.length + curveStarts[ids.indexOf(id)]), "This curve"),
    features: async () => features,
    mapFile: async () => mapFile,
  };
}
