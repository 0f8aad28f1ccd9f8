import { Table } from "@flarescope/core";
import type { Eruption } from "@flarescope/lightcurve";
import type { StoredCurve } from "./run.ts";

const SECONDS_PER_DAY = 86_400;
const ESTIMATES = {
  peak_s: "peakSeconds",
  fwhm_s: "widthSeconds",
  height: "height",
  amplitude: "amplitude",
  asymmetry: "asymmetry",
} as const;

interface EruptionRow extends Eruption {
  readonly id: string;
  readonly number: number;
  readonly epochMjd: number;
}

/** The rows of eruptions.csv for some curves, which have these ids. */
export function eruptionTable(ids: readonly string[], curves: Iterable<StoredCurve>): Table {
  const rows: EruptionRow[] = [];
  let index = 0;
  for (const { curve, eruptions } of curves) {
    const shared = { id: ids[index++], epochMjd: curve.epochMjd ?? Number.NaN };
    for (const [place, one] of eruptions?.eruptions.entries() ?? [])
      rows.push({ ...one, ...shared, number: place + 1 });
  }
  const estimates = Object.entries(ESTIMATES).flatMap(([name, key]) => {
    const kind = key === "peakSeconds" ? Float64Array : Float32Array;
    return [
      { name, values: new kind(rows.map((row) => row[key].value)) },
      { name: `${name}_error`, values: Float32Array.from(rows, (row) => row[key].error) },
    ];
  });
  return new Table([
    { name: "id", values: rows.map(({ id }) => id) },
    { name: "eruption", values: Float64Array.from(rows, ({ number }) => number) },
    {
      name: "peak_mjd",
      values: Float64Array.from(rows, (row) => row.epochMjd + row.peakSeconds.value / SECONDS_PER_DAY),
    },
    ...estimates,
    { name: "shape", values: rows.map(({ shape }) => shape) },
    { name: "sigma", values: Float32Array.from(rows, ({ sigma }) => sigma) },
    { name: "whole", values: Float64Array.from(rows, ({ whole }) => Number(whole)) },
  ]);
}
