import { FlarescopeError, isNumeric, type Table } from "@flarescope/core";
import { VARIABLE_SIGMA } from "@flarescope/lightcurve";

export interface Subset {
  /** The condition that chose it. */
  readonly name: string;
  readonly rows: readonly number[];
}

const COMPARISONS: Readonly<Record<string, (value: number, limit: number) => boolean>> = {
  ">": (value, limit) => value > limit,
  ">=": (value, limit) => value >= limit,
  "<": (value, limit) => value < limit,
  "<=": (value, limit) => value <= limit,
  "=": (value, limit) => value === limit || value === Math.fround(limit),
};

/** The rows that meet a condition such as `flux>2` or `class=AGN`. Without one: the variable rows, if the table can tell. */
export function chooseSubset(table: Table, condition?: string): Subset | undefined {
  if (condition === undefined) {
    return table.find("variability_sigma") && chooseSubset(table, `variability_sigma>${VARIABLE_SIGMA}`);
  }
  const [, column, sign, value] = /^(.+?)([<>]=?|=)=?(.+)$/.exec(condition)?.map((part) => part.trim()) ?? [];
  const wrong = (why: string) => new FlarescopeError("invalid-option", `--subset ${condition}: ${why}`);
  if (!column || !value) throw wrong('write a column, one of > >= < <= =, and a value, in quotes: "flux>2".');
  const { values } = table.column(column);
  const limit = Number(value);
  if (!isNumeric(values) && sign !== "=") throw wrong(`${column} holds text, which only = can compare.`);
  if (isNumeric(values) && Number.isNaN(limit)) throw wrong(`${column} holds numbers, and ${value} is not one.`);
  const meets = (row: number) =>
    isNumeric(values) ? COMPARISONS[sign](values[row], limit) : values[row].toLowerCase() === value.toLowerCase();
  return { name: `${column} ${sign} ${value}`, rows: [...values.keys()].filter(meets) };
}
