import { type Column, Table } from "@flarescope/core";
import { writeCsv } from "@flarescope/io";
import { type Eruptions, type LightCurve, rebin } from "@flarescope/lightcurve";
import { fitCurve } from "./fit-curve.ts";
import { likenessTasks } from "./likeness.ts";
import { trainMap } from "./train-map.ts";

/** What a page hands to a worker, so that its own thread only draws. These need no model and no file reader. */
export const tasks = {
  ...likenessTasks,
  trainMap,
  rebin: ({ curve, seconds }: { curve: LightCurve; seconds: number }) => rebin(curve, seconds),
  fit: ({ curve, model }: { curve: LightCurve; model: Eruptions | string }) => fitCurve(curve, model),
  writeCsv: (columns: readonly Column[]) => writeCsv(new Table(columns)),
};
