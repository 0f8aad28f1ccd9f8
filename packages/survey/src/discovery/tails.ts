import { type Column, type NumberValues, quantileOfSorted, type Table } from "@flarescope/core";
import { log } from "@flarescope/wasm";

/** A tail is long if it reaches this many times the width of the central 80% from the median. */
const LONG_TAIL = 5;

/** A compressed column's name is its formula, so a saved map says how to make it from any other table. */
export function parseCompressed(name: string): { source: string; softening: number } | undefined {
  const parts = /^asinh\((.+)\/([\d.e+-]+)\)$/.exec(name);
  return parts ? { source: parts[1], softening: Number(parts[2]) } : undefined;
}

/** The name to map a column by: its own, or with a long tail that of its inverse hyperbolic sine. */
export function nameWithShortTails(name: string, values: NumberValues): string {
  const sorted = values.filter(Number.isFinite).sort();
  const [least, low, median, high, most] = [0, 0.1, 0.5, 0.9, 1].map((share) => quantileOfSorted(sorted, share));
  const sizes = sorted.map(Math.abs).filter(Boolean).sort();
  const typical = quantileOfSorted(sizes, 0.5);
  // A tail that stays within a few times the typical size lies where asinh is nearly straight.
  const long = Math.max(most - median, median - least) > LONG_TAIL * Math.max(high - low, typical);
  return long ? `asinh(${name}/${Number(typical.toPrecision(2))})` : name;
}

/** Those of these compressed columns that can be made from the table. asinh is linear near 0 and logarithmic far out. */
export function compressedColumns(table: Table, names: readonly string[]): Column[] {
  return names.flatMap((name) => {
    const parts = parseCompressed(name);
    if (!parts || !table.find(parts.source)) return [];
    const values = Float64Array.from(table.numbers(parts.source), (value) => {
      const ratio = Math.abs(value) / parts.softening;
      return Math.sign(value) * log(ratio + Math.sqrt(ratio * ratio + 1));
    });
    return [{ name, values }];
  });
}
