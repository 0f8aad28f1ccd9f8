import { ambiguous, excerpt, unreadable } from "../errors.ts";
import { isMissing } from "../text/cells.ts";
import type { SheetColumn } from "./sheet.ts";

const UNIX_EPOCH_MJD = 40587;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const DATE =
  /^(\d{1,4}|[a-z]{3,9})([-/. ])(\d\d?|[a-z]{3,9}),?[-/. ](\d{1,4})(?:(?:T|_|,? +(?:at )?)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?)? ?([ap]m)? ?(?:Z|UTC?|GMT|TT|([-+])(\d\d):?(\d\d)?)?$/i;
/** A span of time as pandas writes it. */
const SPAN = /^(-?\d+) days? \+?(\d\d):(\d\d):(\d\d(?:\.\d+)?)$/;
export const CLOCK = /^\d\d?:\d\d(:\d\d([.,]\d+)?)?Z?$/;

/** A date as a whole MJD and the seconds since. Undefined if it is none. */
export function parseDate(text: string, dayFirst = false): { day: number; seconds: number } | undefined {
  const parts = DATE.exec(text);
  if (!parts) return undefined;
  const [, first, mark, second, third, hour = "0", minute = "0", seconds = "0", half, sign, zoneHour, zoneMinute] =
    parts;
  const yearFirst = /^\d{4}$/.test(first);
  const dayLeads = /^\d/.test(first) && (dayFirst || mark === "." || /^\D/.test(second));
  const [year, month, day] = yearFirst
    ? [first, second, third]
    : dayLeads
      ? [third, second, first]
      : [third, first, second];
  const monthIndex = /^\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.slice(0, 3).toLowerCase());
  const date = new Date(Date.UTC(Number(year), monthIndex, Number(day)));
  if (year.length < 4 || date.getUTCMonth() !== monthIndex || Number(hour) > 24 || Number(minute) > 59)
    return undefined;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const zone = sign ? Number(`${sign}1`) * (60 * Number(zoneHour) + Number(zoneMinute ?? 0)) : 0;
  return {
    day: date.getTime() / 86_400_000 + UNIX_EPOCH_MJD,
    seconds: 60 * (60 * hours + Number(minute) - zone) + Number(seconds.replace(",", ".")),
  };
}

export function isDateColumn(column: SheetColumn): boolean {
  return column.isText && DATE.test(column.text().find((cell) => !isMissing(cell)) ?? "");
}

/** Spans such as "0 days 00:01:40" as seconds. Undefined if the column holds anything else. */
export function readSpans(cells: readonly string[]): Float64Array | undefined {
  if (!cells.every((cell) => SPAN.test(cell) || cell === "NaT" || isMissing(cell))) return undefined;
  return Float64Array.from(cells, (cell) => {
    const [, days, hours, minutes, seconds] = SPAN.exec(cell)?.map(Number) ?? [];
    return 60 * (60 * (24 * days + hours) + minutes) + seconds;
  });
}

/** Calendar dates as seconds from the start of the earliest day. */
export function readDates(name: string, cells: readonly string[]): { time: Float64Array; epochMjd: number } {
  const [monthFirst, dayFirst] = [false, true].map((order) => cells.map((cell) => parseDate(cell, order)));
  const firstBad = (dates: typeof dayFirst) => dates.findIndex((date, row) => !date && !isMissing(cells[row]));
  const [badMonthFirst, badDayFirst] = [firstBad(monthFirst), firstBad(dayFirst)];
  if (badMonthFirst >= 0 && badDayFirst >= 0) {
    const row = Math.max(badMonthFirst, badDayFirst);
    throw unreadable(
      `row ${row + 1} of column ${name} is "${excerpt(cells[row])}", not a date such as 2024-02-01T12:00:00.`,
    );
  }
  const open =
    badMonthFirst === badDayFirst ? cells.find((_, row) => monthFirst[row]?.day !== dayFirst[row]?.day) : undefined;
  if (open)
    throw ambiguous(`"${open}" in column ${name} may have the day or the month first. Write dates as 2024-02-01.`);
  const dates = badMonthFirst < 0 ? monthFirst : dayFirst;
  const epochMjd = dates.reduce((least, date) => Math.min(least, date?.day ?? least), Number.POSITIVE_INFINITY);
  const time = Float64Array.from(dates, (date) => (date ? (date.day - epochMjd) * 86400 + date.seconds : Number.NaN));
  return { time, epochMjd };
}
