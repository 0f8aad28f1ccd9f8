import { Table } from "@flarescope/core";
import { unreadable } from "../errors.ts";
import { checkShape } from "../limits.ts";
import { uniqueNames } from "../text/header.ts";
import { parseDeclared } from "./declared.ts";

const DESCRIPTION = /^ {0,6}(\d+)(?: *- *(\d+))? +([AIFE])\d[\d.]* +(\S+) +(\S+)(.*)/;
const RULE = /^(-{20,}|={20,})\s*$/;

/** The fixed-width tables of the AAS journals and CDS: a byte-by-byte description, notes, and then the rows. */
export function readMrt(text: string): Table {
  const lines = text.split(/\r\n?|\n/);
  const title = lines.findIndex((line) => /^Byte-by-byte Description/i.test(line));
  const rules = lines.flatMap((line, index) => (index > title && RULE.test(line) ? [index] : []));
  const fields = lines.slice(rules[1], rules[2]).flatMap((line) => {
    const parts = DESCRIPTION.exec(line);
    return parts ? [parts] : [];
  });
  if (rules.length < 3 || fields.length === 0) throw unreadable("the byte-by-byte description is cut short.");
  const rows = lines.slice(rules[rules.length - 1] + 1).filter((line) => line.trim() && !line.startsWith("(End)"));
  if (rows.length === 0)
    throw unreadable("this describes a table but holds no rows. Add the rows after its last rule.");
  checkShape(rows.length, fields.length, text.length);
  const names = uniqueNames(fields.map((field) => field[5]));
  return new Table(
    fields.map(([, first, last = first, letter, unit, , explanation], column) => {
      const [name, missing] = [names[column], /\?=(\S+)/.exec(explanation)?.[1]];
      const kind = letter === "A" ? "text" : letter === "I" ? "integer" : "real";
      const cells = rows.map((row) => {
        const cell = row.slice(Number(first) - 1, Number(last)).trim();
        return cell === missing || (kind !== "text" && Number(cell) === Number(missing)) ? "" : cell;
      });
      return { name, values: parseDeclared(name, kind, cells), ...(!/^-+$/.test(unit) && { unit }) };
    }),
  );
}
