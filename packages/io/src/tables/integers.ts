import type { ColumnValues, NumberValues } from "@flarescope/core";
import { isIdentifierName } from "../text/cells.ts";

/** Whole numbers of 15 digits or more are identifiers, and so is a column named as one. */
export function isIdentifier(name: string, integers: NumberValues): boolean {
  return isIdentifierName(name) || integers.some((value) => Math.abs(value) >= 1e14);
}

/** A column of whole numbers, given with every digit and "" where missing: numbers, or text if they identify. */
export function fromDigits(name: string, digits: readonly string[]): ColumnValues {
  const numbers = Float64Array.from(digits, (cell) => (cell === "" ? Number.NaN : Number(cell)));
  return isIdentifier(name, numbers) ? digits : numbers;
}
