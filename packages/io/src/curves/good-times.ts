import { type Hdu, labelOf } from "../fits/hdus.ts";
import { FitsTable } from "../fits/table.ts";
import { type Clock, referenceMjd, scaleOf, splitKeyword, unitIn } from "./clock.ts";
import { TIME_UNITS } from "./options.ts";
import { columnLike, fitsSheet, type Keywords } from "./sheet.ts";
import { rangeOf } from "./steps.ts";

/** Intervals in order, none touching another, in the seconds of a curve. */
export interface Intervals {
  readonly starts: readonly number[];
  readonly stops: readonly number[];
}

/** Gives the good times of a sheet, on its clock. `chip` is the detector that holds the source. */
export type GoodTimesFinder = (clock: Clock, time: Float64Array, chip?: number) => GoodTimes | undefined;

export interface GoodTimes extends Intervals {
  readonly table: string;
  /** False if they lie so far from the data that they must be on another clock. */
  readonly meetData: boolean;
}

function columnKeys({ header }: Hdu): string[] {
  const count = Math.min(header.number("TFIELDS") ?? 0, 999);
  return Array.from({ length: count }, (_, index) => header.text(`TTYPE${index + 1}`)?.toUpperCase() ?? "");
}

export function isGoodTimes(hdu: Hdu): boolean {
  const keys = columnKeys(hdu);
  return keys.includes("START") && keys.includes("STOP") && !keys.some((key) => /RATE|COUNTS|FLUX/.test(key));
}

/** Sorts intervals, and joins those that lie no further apart than a gap. */
export function joinIntervals(from: ArrayLike<number>, to: ArrayLike<number>, gap = 0): Intervals {
  const order = Array.from(from, (_, row) => row).filter(
    (row) => to[row] > from[row] && Number.isFinite(to[row] - from[row]),
  );
  const [starts, stops]: number[][] = [[], []];
  for (const row of order.sort((a, b) => from[a] - from[b])) {
    const last = stops.length - 1;
    if (last >= 0 && from[row] <= stops[last] + gap) stops[last] = Math.max(stops[last], to[row]);
    else {
      starts.push(from[row]);
      stops.push(to[row]);
    }
  }
  return { starts, stops };
}

/** The first interval that ends at or after a time. */
export function intervalAt({ stops }: Intervals, time: number): number {
  let [low, high] = [0, stops.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (stops[middle] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The seconds of a span that lie inside the intervals. */
export function overlap(intervals: Intervals, from: number, to: number): number {
  const { starts, stops } = intervals;
  let seconds = 0;
  for (let index = intervalAt(intervals, from); starts[index] < to; index++) {
    seconds += Math.min(to, stops[index]) - Math.max(from, starts[index]);
  }
  return seconds;
}

export function describeGoodTimes({ table, starts, stops }: GoodTimes): string {
  const seconds = stops.reduce((sum, stop, index) => sum + (stop - starts[index]), 0);
  return `${table}: ${starts.length} interval${starts.length === 1 ? "" : "s"}, ${Number(seconds.toFixed(1))} s`;
}

/** The table that the data subspace keywords tie to a chip: they come in sets, marked "", "2", "3" and so on. */
function subspaceTable(keywords: Keywords, chip?: number): string | undefined {
  const types = Array.from({ length: 20 }, (_, filter) => keywords.text(`DSTYP${filter + 1}`)?.toUpperCase());
  const [timeFilter, chipFilter] = [types.indexOf("TIME") + 1, types.findIndex((type) => type?.startsWith("CCD")) + 1];
  for (const set of ["", ...Array.from({ length: 11 }, (_, index) => index + 2)]) {
    const onChip = chip === undefined || Number.parseInt(keywords.text(`${set}DSVAL${chipFilter}`) ?? "", 10) === chip;
    if (onChip) return keywords.text(`${set}DSREF${timeFilter}`)?.replace(":", "").toUpperCase();
  }
  return undefined;
}

function chooseTable(tables: readonly Hdu[], keywords: Keywords, chip?: number): Hdu {
  if (tables.length === 1) return tables[0];
  const referred = subspaceTable(keywords, chip);
  const isChips = ({ name, header }: Hdu) =>
    (header.number("CCD_ID") ?? Number(/^(?:STD)?GTI(\d\d?)$/.exec(name)?.[1])) === chip;
  return (
    tables.find(({ name }) => name.startsWith("SRC_GTI")) ??
    tables.find(
      ({ name, header }) => referred && (name === referred || header.text("HDUNAME")?.toUpperCase() === referred),
    ) ??
    tables.find(isChips) ??
    tables[0]
  );
}

export function goodTimesFinder(hdus: readonly Hdu[], keywords: Keywords): GoodTimesFinder | undefined {
  const tables = hdus.filter((hdu) => hdu.kind !== "other" && !/BKG|BAD|BTI/.test(hdu.name) && isGoodTimes(hdu));
  if (tables.length === 0) return undefined;
  return (clock, time, chip = keywords.number("CCD_ID")) => {
    const hdu = chooseTable(tables, keywords, chip);
    const sheet = fitsSheet(new FitsTable(hdu), hdu.header);
    const stated = unitIn(sheet.keywords.text("TIMEUNIT"));
    const headerScale = stated ? TIME_UNITS[stated] : clock.scale;
    const reference = referenceMjd(sheet.keywords);
    // Rounding in a split MJDREF is no change of epoch.
    const days =
      reference && clock.epochMjd && Math.abs(reference - clock.epochMjd) > 1e-3 ? reference - clock.epochMjd : 0;
    const ownZero = (splitKeyword(sheet.keywords, "TIMEZERO") ?? 0) * headerScale + days * TIME_UNITS.d;
    const [from, to] = [/^start$/, /^stop$/].map((name) => {
      const column = columnLike(sheet, name);
      const scale = column ? scaleOf(column, headerScale) : 1;
      return column?.numbers().map((edge) => edge * scale) ?? new Float64Array(0);
    });
    const [first, last] = rangeOf(time);
    // A table that states no zero, or a stale one, may share the zero of the data or have none.
    const trials = [ownZero, clock.zero, 0].map(
      (zero) => () =>
        joinIntervals(
          from.map((at) => at + zero),
          to.map((at) => at + zero),
        ),
    );
    for (const trial of trials) {
      const intervals = trial();
      const meetData = intervals.starts[0] <= last && intervals.stops[intervals.stops.length - 1] >= first;
      if (meetData || intervals.starts.length === 0) return { ...intervals, table: labelOf(hdu), meetData: true };
    }
    return { ...trials[0](), table: labelOf(hdu), meetData: false };
  };
}
