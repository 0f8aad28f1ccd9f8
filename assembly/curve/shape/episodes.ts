// Joins boxes into episodes, and measures each from the running sum of its excess, which needs no fit and holds down
// to a few counts. An episode is a record of `FIELDS` values. Places and widths are in cells.
import { at, put, skip } from "../../math/arrays";
import { between, bridgedOf, cellsOf, deviance, offsetOf, totalsOf, weightsOf } from "./grid";

const SIGMA = 0;
const CENTRE = 1;
const WIDTH = 2;
const HEIGHT = 3;
const ASYMMETRY = 4;
const TAILS = 5;
const SHARPNESS = 6;
const COVERED = 7;
const CORE_FROM = 8;
const CORE_TO = 9;
const FIELDS = 10;

/** Two peaks are two episodes if the curve falls below this share of both between them. */
const VALLEY: f64 = 0.5;
/** The core is the part of an episode above this share of its peak. */
const CORE: f64 = 0.3;
/** A Gaussian's FWHM over its interquartile range, and its area over height x FWHM. */
const FWHM_OVER_IQR: f64 = 1.7456;
const AREA: f64 = 1.0645;

function isGap(grid: usize, cell: i32): bool {
  return between(weightsOf(grid), cell, cell + 1) <= 0;
}

function devianceOf(grid: usize, baseline: f64, from: i32, to: i32): f64 {
  const weight = between(weightsOf(grid), from, to);
  return deviance(between(totalsOf(grid), from, to) - baseline * weight, (baseline + offsetOf(grid)) * weight);
}

/** Records the core and the significance of the episode that lies within `from..to` and is highest at `peak`. */
function locate(record: usize, grid: usize, baseline: f64, heights: usize, from: i32, to: i32, peak: i32): void {
  let first = peak;
  let last = peak;
  let coreFrom = peak;
  let coreLast = peak;
  for (let cell = from; cell < to; cell++) {
    if (isGap(grid, cell) || at(heights, cell) <= 0) continue;
    first = min(first, cell);
    last = max(last, cell);
    if (at(heights, cell) < CORE * at(heights, peak)) continue;
    coreFrom = min(coreFrom, cell);
    coreLast = max(coreLast, cell);
  }
  const best = max(devianceOf(grid, baseline, first, last + 1), devianceOf(grid, baseline, coreFrom, coreLast + 1));
  put(record, SIGMA, Math.sqrt(max(0, best)));
  put(record, CORE_FROM, f64(coreFrom));
  put(record, CORE_TO, f64(coreLast + 1));
}

/** Where the running excess passes `share` of its total: midway between the first and the last time that it does. */
function crossing(bridged: usize, baseline: f64, from: i32, to: i32, share: f64): f64 {
  const total = between(bridged, from, to) - baseline * f64(to - from);
  let first: f64 = -1;
  let last: f64 = 0;
  let before: f64 = 0;
  for (let cell = from; cell < to; cell++) {
    const after = (between(bridged, from, cell + 1) - baseline * f64(cell + 1 - from)) / total;
    if (before < share && after >= share) {
      last = f64(cell) + (share - before) / (after - before);
      if (first < 0) first = last;
    }
    before = after;
  }
  return (first + last) / 2;
}

/** The steepest rise against the steepest fall, over `run` cells: from -1 to 1. */
function sharpness(grid: usize, from: i32, to: i32, run: i32): f64 {
  let rise: f64 = 0;
  let fall: f64 = 0;
  for (let edge = max(from, run); edge <= min(to, cellsOf(grid) - run); edge++) {
    const step = between(bridgedOf(grid), edge, edge + run) - between(bridgedOf(grid), edge - run, edge);
    rise = max(rise, step);
    fall = max(fall, -step);
  }
  return rise + fall > 0 ? (rise - fall) / (rise + fall) : 0;
}

/** Measures the profile over the core and as much again on each side, but not beyond `least..most`. */
function describe(record: usize, grid: usize, baseline: f64, sign: f64, least: i32, most: i32): void {
  const bridged = bridgedOf(grid);
  const coreFrom = i32(at(record, CORE_FROM));
  const coreTo = i32(at(record, CORE_TO));
  const length = coreTo - coreFrom;
  let from = max(least, coreFrom - length);
  let to = min(most, coreTo + length);
  const coreArea = sign * (between(bridged, coreFrom, coreTo) - baseline * f64(length));
  let area = sign * (between(bridged, from, to) - baseline * f64(to - from));
  if (area < coreArea / 2) {
    from = coreFrom;
    to = coreTo;
    area = coreArea;
  }
  const middle = crossing(bridged, baseline, from, to, 0.5);
  const early = crossing(bridged, baseline, from, to, 0.1);
  const late = crossing(bridged, baseline, from, to, 0.9);
  const inner = max(0.5, crossing(bridged, baseline, from, to, 0.75) - crossing(bridged, baseline, from, to, 0.25));
  const outer = max(inner, late - early);
  const width = FWHM_OVER_IQR * inner;
  const boxed = between(totalsOf(grid), coreFrom, coreTo) / between(weightsOf(grid), coreFrom, coreTo) - baseline;
  let seen = 0;
  const margin = (length + 1) >> 1;
  for (let cell = max(0, coreFrom - margin); cell < min(cellsOf(grid), coreTo + margin); cell++) {
    seen += i32(!isGap(grid, cell));
  }
  put(record, CENTRE, middle);
  put(record, WIDTH, width);
  put(record, HEIGHT, max(area / (AREA * width), abs(boxed) / 2));
  put(record, ASYMMETRY, (late + early - 2 * middle) / outer);
  put(record, TAILS, outer / inner);
  put(record, SHARPNESS, sharpness(grid, from, to, max(1, i32(width / 3 + 0.5))));
  put(record, COVERED, f64(seen) / f64(length + 2 * margin));
}

/** Writes the episodes in the `heights` of `findBoxes`, in time order, and gives their number: at most half the cells. */
export function findEpisodes(grid: usize, baseline: f64, sign: f64, heights: usize, records: usize): i32 {
  const cells = cellsOf(grid);
  let count = 0;
  let from = 0;
  let peak = -1;
  let valley = -1;
  for (let cell = 0; cell < cells; cell++) {
    if (isGap(grid, cell)) continue;
    const height = at(heights, cell);
    if (peak < 0) {
      if (height > 0) peak = cell;
    } else if (valley >= 0 && at(heights, valley) < VALLEY * min(height, at(heights, peak))) {
      locate(skip(records, FIELDS * count++), grid, baseline, heights, from, valley, peak);
      from = valley + 1;
      peak = cell;
      valley = -1;
    } else if (height > at(heights, peak)) {
      peak = cell;
      valley = -1;
    } else if (valley < 0 || height < at(heights, valley)) valley = cell;
  }
  if (peak >= 0) locate(skip(records, FIELDS * count++), grid, baseline, heights, from, cells, peak);
  for (let index = 0; index < count; index++) {
    const record = skip(records, FIELDS * index);
    const least = index > 0 ? i32(at(record, CORE_TO - FIELDS) + at(record, CORE_FROM)) >> 1 : 0;
    const most = index + 1 < count ? i32(at(record, CORE_TO) + at(record, CORE_FROM + FIELDS)) >> 1 : cells;
    describe(record, grid, baseline, sign, least, most);
  }
  return count;
}

/**
 * Copies the weights and totals of `grid` to `quiet`, without the episodes of `leastSigma` or more: their cores, and
 * `margin` times as much on each side. Gives the share of the weight that is left.
 */
export function maskEpisodes(grid: usize, records: usize, count: i32, leastSigma: f64, margin: f64, quiet: usize): f64 {
  const cells = cellsOf(grid);
  memory.copy(quiet, grid, 16);
  const weights = weightsOf(quiet);
  const totals = totalsOf(quiet);
  put(weights, 0, 0);
  put(totals, 0, 0);
  for (let cell = 1; cell <= cells; cell++) put(weights, cell, 1);
  for (let index = 0; index < count; index++) {
    const record = skip(records, FIELDS * index);
    if (at(record, SIGMA) < leastSigma) continue;
    const extra = ceil(margin * (at(record, CORE_TO) - at(record, CORE_FROM)));
    const to = min(cells, i32(at(record, CORE_TO) + extra));
    for (let cell = max(0, i32(at(record, CORE_FROM) - extra)); cell < to; cell++) put(weights, cell + 1, 0);
  }
  for (let cell = 0; cell < cells; cell++) {
    const kept = at(weights, cell + 1);
    put(weights, cell + 1, at(weights, cell) + kept * between(weightsOf(grid), cell, cell + 1));
    put(totals, cell + 1, at(totals, cell) + kept * between(totalsOf(grid), cell, cell + 1));
  }
  return at(weights, cells) / at(weightsOf(grid), cells);
}
