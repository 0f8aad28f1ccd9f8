import type { ColourAxis, MapOptions } from "@flarescope/plot";
import type { CellSummary } from "../data/cells.ts";
import type { MapView } from "../data/map-view.ts";
import { KINDS } from "../labels/kinds.ts";
import { formatNumber } from "./format.ts";
import { kindColour } from "./kind.tsx";

/** One way to colour a map. */
export interface Layer {
  readonly values: ArrayLike<number>;
  readonly options: MapOptions;
  /** What the colours mean. */
  readonly caption: string;
  /** A unit's value in words, beyond its number of rows. */
  describe?(unit: number): string;
}

/** By name. A layer is built only when it is shown. */
export type Layers = Record<string, () => Layer>;

export function measuredLayer(
  values: ArrayLike<number>,
  label: string,
  caption: string,
  scheme?: "cividis" | "inferno",
): Layer {
  return {
    values,
    options: { colour: { label, scheme } },
    caption,
    describe: (unit) => (Number.isNaN(values[unit]) ? "" : `${label} ${formatNumber(values[unit])}`),
  };
}

/** From one, and never so short that its ticks are fractions. */
function countAxis(counts: Float64Array, label: string): ColourAxis {
  const most = counts.reduce((largest, count) => Math.max(largest, count || 0), 5);
  return { label, log: most > 20, domain: [1, most] };
}

export function tableLayers(map: MapView, hits: () => Float64Array, noun: string): Layers {
  return {
    Hits: () => ({
      values: hits(),
      options: { colour: countAxis(hits(), `${noun}s in cell`) },
      caption: `Similar ${noun}s lie close. Click or lasso cells to list them.`,
    }),
    "U-matrix": () =>
      measuredLayer(map.uMatrix, "distance to neighbours", "Bright ridges divide groups that differ.", "cividis"),
  };
}

export function runLayers(map: MapView, cells: () => CellSummary): Layers {
  const regions = map.blobs.map(({ number, units }) => ({ units, label: String(number) }));
  const common = tableLayers(map, () => cells().hits, "curve");
  return {
    ...common,
    Class: () => {
      const values = cells().commonestClass;
      const present = KINDS.filter((_, kind) => values.includes(kind));
      return {
        values: values.map((kind) => (Number.isNaN(kind) ? kind : present.indexOf(KINDS[kind]))),
        options: { categories: present.map((name) => ({ name, colour: kindColour(name) })) },
        caption: "The commonest class in each cell.",
        describe: (unit) => (Number.isNaN(values[unit]) ? "" : `mostly ${KINDS[values[unit]]}`),
      };
    },
    Score: () =>
      measuredLayer(cells().bestScore, "best score", "The highest log-odds of a QPE in each cell.", "inferno"),
    Blobs: () => {
      const hits = cells().variableHits;
      return {
        values: hits,
        options: { colour: countAxis(hits, "variable curves in cell"), regions },
        caption: regions.length > 0 ? "Groups of variable curves." : "The variable curves form no groups.",
        describe: (unit) => {
          const blob = map.blobs.find(({ units }) => units.includes(unit));
          return `${hits[unit] || 0} variable${blob ? `, blob ${blob.number}` : ""}`;
        },
      };
    },
  };
}
