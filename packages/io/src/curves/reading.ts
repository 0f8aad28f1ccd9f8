import type { LightCurve } from "@flarescope/lightcurve";

/** How a curve was read from its file. */
export interface Reading {
  /** Such as "FITS", "FITS events", "QDP" or "text". */
  readonly format: string;
  /** The FITS extension. */
  readonly table?: string;
  /** The columns used, by role: time, rate, error, exposure and so on. */
  readonly columns: Readonly<Record<string, string>>;
  /** The unit of the file's times. The curve's are always seconds. */
  readonly timeUnit: string;
  readonly rateUnit?: string;
  readonly band?: string;
  /** The good time intervals that were applied. */
  readonly gti?: string;
  /** Rows in the file, or those of this curve in a table of many. */
  readonly rows: number;
  /** The rows left out, by reason. */
  readonly dropped: Readonly<Record<string, number>>;
  /** What was inferred or converted. */
  readonly notes: readonly string[];
  /** Usable bins, or events inside the good time intervals. */
  readonly bins: number;
  /** Weighted by exposure, unless the file is text that gives none. */
  readonly meanRate: number;
  /** The centre of the first usable bin, or the start of the first good time for events. Null with no epoch. */
  readonly startMjd: number | null;
}

export interface CurveReading {
  /** What tells this curve from the others of its file. "" for a file's only curve. */
  readonly key: string;
  readonly curve: LightCurve;
  readonly reading: Reading;
  /** What may be wrong, and how to settle it. */
  readonly warnings: readonly string[];
}

/** Collects the choices made while a file is read. */
export class Journal {
  readonly columns: Record<string, string> = {};
  readonly notes: string[] = [];
  readonly warnings: string[] = [];

  use(role: string, ...columns: readonly { readonly name: string }[]): void {
    if (columns.length > 0) this.columns[role] = columns.map(({ name }) => name).join(", ");
  }
}

/** A reading as labels and lines of text, for people. */
export function describeReading(reading: Reading): [label: string, text: string][] {
  const list = (entries: object, say: (key: string, value: unknown) => string) =>
    Object.entries(entries)
      .map(([key, value]) => say(key, value))
      .join("; ");
  const lines: [string, string | undefined][] = [
    ["format", reading.format + (reading.table ? `, table ${reading.table}` : "")],
    [
      "columns",
      list(
        reading.columns,
        (role, name) => `${role.replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`)}: ${name}`,
      ),
    ],
    ["units", `time: ${reading.timeUnit}; rate: ${reading.rateUnit ?? "not stated"}`],
    ["band", reading.band ?? "not stated"],
    ["good times", reading.gti ?? "none in the file"],
    ["rows", `${reading.bins} used of ${reading.rows}`],
    ["dropped", list(reading.dropped, (reason, count) => `${count} ${reason}`) || "none"],
    ["mean rate", String(Number(reading.meanRate.toPrecision(5)))],
    ["start", reading.startMjd === null ? "no date in the file" : `MJD ${reading.startMjd.toFixed(6)}`],
    ...reading.notes.map((note): [string, string] => ["note", note]),
  ];
  return lines.filter((line): line is [string, string] => Boolean(line[1]));
}
