import { ambiguous, notACurve, unsuited } from "../errors.ts";
import { CLOCK, isDateColumn, parseDate, readDates, readSpans } from "./dates.ts";
import { TIME_UNITS, type TimeUnit } from "./options.ts";
import type { Journal } from "./reading.ts";
import { columnLike, type Keywords, type Sheet, type SheetColumn } from "./sheet.ts";
import { finiteMedian, medianStep, sortedTimes } from "./steps.ts";

const DAY = 86400;
const JD_OF_MJD_ZERO = 2400000.5;
/** Three centuries. Larger times with no unit are milliseconds or finer, as Unix clocks and pandas count. */
const MOST_SECONDS = 1e10;
const UNIT_WORDS: readonly (readonly [RegExp, TimeUnit])[] = [
  [/\b(b?mjd)\b/, "mjd"],
  [/\b([bh]?jd|btjd|bkjd|tjd)\b/, "jd"],
  [/\b(d|days?)\b/, "d"],
  [/\b(ks|ksecs?|kiloseconds?)\b/, "ks"],
  [/\b(ms|msecs?|milliseconds?)\b/, "ms"],
  [/\b(h|hrs?|hours?)\b/, "h"],
  [/\b(mins?|minutes?)\b/, "min"],
  [/\b(yrs?|years?)\b/, "yr"],
  [/\b(s|secs?|seconds?|met)\b/, "s"],
];
/** Julian dates that missions count from. */
const JD_ZEROS: Readonly<Record<string, number>> = { btjd: 2457000, bkjd: 2454833, tjd: 2440000.5 };

/** How a file's times become seconds from an epoch. */
export interface Clock {
  readonly unit: TimeUnit | "date";
  /** Seconds in one unit of the time column, */
  readonly scale: number;
  /** and in one unit of the header's times. */
  readonly headerScale: number;
  /** Seconds to add to the scaled times. */
  readonly zero: number;
  readonly epochMjd?: number;
}

export function unitIn(text: string | undefined): TimeUnit | undefined {
  if (text === undefined || text === "s") return text;
  // In "seconds since MJD 50814" the unit comes first.
  const words = text
    .toLowerCase()
    .replaceAll("_", " ")
    .split(/\b(?:since|from|after)\b/)[0];
  return UNIT_WORDS.find(([pattern]) => pattern.test(words))?.[1];
}

/** The unit that a column declares, or that its name holds. TIME_MIN is a bin's start, not minutes. */
export function unitOf({ unit, key }: SheetColumn): TimeUnit | undefined {
  if (unit === "s") return unit;
  const [declared, named] = [unitIn(unit), unitIn(key.replace(/_min$/, ""))];
  return declared === "d" && (named === "mjd" || named === "jd") ? named : (declared ?? named);
}

/** Seconds in one unit of a column. */
export function scaleOf(column: SheetColumn, fallback: number): number {
  const unit = unitOf(column);
  return unit ? TIME_UNITS[unit] : fallback;
}

/** A keyword that may be split into whole and fractional parts, which then take precedence. */
export function splitKeyword(keywords: Keywords, name: string): number | undefined {
  const stem = name.slice(0, 7);
  const [whole, fraction] = [keywords.number(`${stem}I`), keywords.number(`${stem}F`)];
  if (whole !== undefined && fraction !== undefined) return whole + fraction;
  return keywords.number(name) ?? whole ?? fraction;
}

export function referenceMjd(keywords: Keywords): number | undefined {
  const mjd = splitKeyword(keywords, "MJDREF");
  if (mjd !== undefined) return mjd;
  const jd = splitKeyword(keywords, "BJDREF") || splitKeyword(keywords, "JDREF");
  return jd ? jd - JD_OF_MJD_ZERO : undefined;
}

export function isXronos(sheet: Sheet): boolean {
  const made = `${sheet.keywords.text("CREATOR")} ${sheet.keywords.text("CONTENT")}`;
  return /xronos|lcurve/i.test(made) || columnLike(sheet, /^xax_e$/) !== undefined;
}

function unitInProse(prose: string): TimeUnit | undefined {
  if (/T0 for this burst is Swift MET/i.test(prose)) return "s";
  const parts = /\btimes?\b(?: ?[([]([^)\]\n]{1,30})[)\]]|(?: is| are| units?)?(?: in|:| =) ([a-z]+))/i.exec(prose);
  return unitIn(parts?.[1] ?? parts?.[2]);
}

function looksLikeMjd(sorted: Float64Array): boolean {
  return sorted[0] >= 40000 && sorted[sorted.length - 1] <= 70000;
}

function guessUnit(sheet: Sheet, column: SheetColumn, values: Float64Array, journal: Journal): TimeUnit {
  const [sorted, step] = [sortedTimes(values), medianStep(values)];
  const say = (unit: TimeUnit, reason: string, doubtful = false) => {
    const note = `Column ${column.name} has no unit, and was taken as ${reason}. Change that with --time-unit.`;
    (doubtful ? journal.warnings : journal.notes).push(note);
    return unit;
  };
  if (looksLikeMjd(sorted)) return say("mjd", "MJD, as its values lie between 40,000 and 70,000", step >= 10);
  if (sorted[0] > 2.44e6 && sorted[sorted.length - 1] < 2.47e6 && step < 10) return say("jd", "Julian dates");
  const stated = unitInProse(sheet.prose);
  if (stated) return say(stated, `${stated}, as a comment says`);
  if (columnLike(sheet, /^(pdc)?sap_flux$/) && step < 1) return say("d", "days, as in TESS and Kepler files");
  if (sorted[sorted.length - 1] > MOST_SECONDS) {
    throw ambiguous(`column ${column.name} has no unit, and its values are too large for seconds. Give --time-unit.`);
  }
  if (!(step < 10)) return say("s", "seconds, as its step is 10 or more");
  if (sorted[0] > 1e7) return say("s", "seconds of mission time");
  const exposure = columnLike(sheet, /^exposure$/);
  const filled = exposure ? finiteMedian(exposure.numbers()) / step : 0;
  if (filled > 0.5 && filled < 1.02) return say("s", "seconds, as its step matches the exposure");
  const cause = `column ${column.name} has no unit, and a step of ${Number(step.toPrecision(3))} could be seconds, ks or days`;
  throw ambiguous(`${cause}. Give --time-unit s, ks or d.`);
}

/** The MJD that days count from, where a label such as "BJD - 2457000" or their size tells it. */
function dayZero(unit: TimeUnit, label: string, values: Float64Array): number | undefined {
  const offset = Number(/jd\w* ?(?:-|_|minus) ?(\d{5,}(?:\.\d+)?)/i.exec(label)?.[1] ?? 0);
  if (unit === "mjd") return offset;
  const sorted = sortedTimes(values);
  if (unit === "d") return looksLikeMjd(sorted) ? 0 : sorted[0] > 2.4e6 ? -JD_OF_MJD_ZERO : undefined;
  const zero = offset || (sorted[0] > 2.4e6 ? 0 : JD_ZEROS[/btjd|bkjd|tjd/.exec(label.toLowerCase())?.[0] ?? ""]);
  return zero === undefined ? undefined : zero - JD_OF_MJD_ZERO;
}

function epochInProse(text: string): number | undefined {
  const date = parseDate(/MET=[\d.]+ s, = (.*)/.exec(text)?.[1].trim() ?? "");
  const mjd = /(?:since|from|after) MJD[ =]*(\d{5}(?:\.\d+)?)/i.exec(text)?.[1];
  return date ? date.day + date.seconds / DAY : mjd ? Number(mjd) : undefined;
}

/** What the header alone says: TIME + TIMEZERO is the time since MJDREF. */
export function headerClock(sheet: Sheet, unit: TimeUnit): Clock {
  const { keywords } = sheet;
  const headerScale = TIME_UNITS[unitIn(keywords.text("TIMEUNIT")) ?? "s"];
  const zero = splitKeyword(keywords, "TIMEZERO") ?? 0;
  const clock = {
    unit,
    scale: TIME_UNITS[unit],
    headerScale,
    zero: zero * headerScale,
    epochMjd: referenceMjd(keywords),
  };
  if (headerScale !== DAY || zero === 0 || !isXronos(sheet)) return clock;
  // Xronos gives its zero as MJD - 40000, whatever MJDREF says.
  const mjd = zero < 40000 ? zero + 40000 : zero;
  const epochMjd = clock.epochMjd || Math.floor(mjd);
  return { ...clock, zero: (mjd - epochMjd) * DAY, epochMjd };
}

function dateCells(sheet: Sheet, column: SheetColumn): readonly string[] | undefined {
  const isClock = (other?: SheetColumn) => other?.isText && CLOCK.test(other.text()[0] ?? "");
  const date = isClock(column) ? sheet.columns.find(isDateColumn) : isDateColumn(column) ? column : undefined;
  if (!date) return undefined;
  const clocks = date.text()[0].includes(":") ? undefined : sheet.columns.find(isClock)?.text();
  return clocks ? date.text().map((day, row) => `${day} ${clocks[row]}`.trim()) : date.text();
}

/** The times of a column in seconds from an epoch, and the clock that gave them. */
export function readTimes(sheet: Sheet, column: SheetColumn, given: TimeUnit | undefined, journal: Journal) {
  const cells = column.isText ? dateCells(sheet, column) : undefined;
  if (cells) {
    if (given) throw unsuited(`column ${column.name} holds dates, so --time-unit does not apply.`);
    const { time, epochMjd } = readDates(column.name, cells);
    return { time, clock: { unit: "date", scale: 1, headerScale: 1, zero: 0, epochMjd } satisfies Clock };
  }
  if (column.elements > 2)
    throw notACurve(`column ${column.name} holds ${column.elements} values a row, not one time.`);
  const spans = column.isText ? readSpans(column.text()) : undefined;
  const time = spans ?? column.numbers();
  // The FITS standard lets a time be the sum of a pair.
  if (column.elements === 2) for (const [row, rest] of column.numbers(1).entries()) time[row] += rest;
  const { keywords } = sheet;
  const stated =
    (spans ? "s" : unitOf(column)) ??
    (isXronos(sheet) ? "s" : unitIn(keywords.text("TIMEUNIT"))) ??
    (referenceMjd(keywords) || keywords.text("HDUCLAS1") || keywords.text("TSTART") ? "s" : undefined);
  if (given && stated && TIME_UNITS[given] !== TIME_UNITS[stated]) {
    journal.warnings.push(`The file gives times in ${stated}, but --time-unit says ${given}.`);
  }
  const unit = given ?? stated ?? guessUnit(sheet, column, time, journal);
  let clock = headerClock(sheet, unit);
  let shift = 0;
  const label = `${column.name} ${column.unit ?? ""}`;
  const dated =
    clock.scale === DAY && (unit === "mjd" || (!clock.epochMjd && clock.zero === 0) || time.some((day) => day > 40000));
  const zeroMjd = dated ? dayZero(unit, label, time) : undefined;
  if (zeroMjd !== undefined) {
    // These are dates in themselves. Counting from MJDREF keeps the header's other times valid.
    const epochMjd = clock.epochMjd || Math.floor((sortedTimes(time)[0] ?? 0) + zeroMjd);
    shift = zeroMjd - epochMjd;
    clock = { ...clock, zero: 0, epochMjd };
  } else if (clock.epochMjd === undefined) clock = { ...clock, epochMjd: epochInProse(`${label}\n${sheet.prose}`) };
  const { scale, zero } = clock;
  if (shift !== 0 || scale !== 1 || zero !== 0) {
    for (let row = 0; row < time.length; row++) time[row] = (time[row] + shift) * scale + zero;
  }
  return { time, clock };
}
