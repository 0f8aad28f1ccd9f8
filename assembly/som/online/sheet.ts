// Online training keeps its own copy of the weights, in tiles of 16 grid neighbours. A column of a tile is 16 f32, one
// for each unit, so the columns can be taken in any order, and those that a row lacks left out.

import { sumLanes } from "../distance";
import { Job } from "../job";
import { Layout } from "../neighbourhood";

/** A term is one value of the row at hand: four f32 copies of it, then where its column lies in the first tile. */
export const TERM_BYTES: usize = 32;

@unmanaged
export class Sheet {
  job: Job;
  /** The units of each tile, as 16 i32. A slot is a place in this list. */
  members: usize;
  tileCount: usize;
  tileBytes: usize;
  /** Of the members. */
  layout: Layout;
  /** Of the middle of each tile, as a bubble. */
  middles: Layout;
  /** No member is further from the middle of its tile. */
  tileRadius: f32;
  weights: usize;
  /** f32 a slot: its distance so far during a search, and its share of the neighbourhood afterwards. */
  sums: usize;
  /** Two u32 for each tile still in the search: its number, and the bits of its lowest distance so far. */
  entries: usize;
  terms: usize;
  termsEnd: usize;
  /** Room for four rows and a vector. */
  spare: usize;

  /** A slot's weight in the first column. The next column is 64 bytes on. */
  weightOf(slot: usize): usize {
    return this.weights + (slot >> 4) * this.tileBytes + (slot & 15) * 4;
  }
}

/** As f64, so that a size past the limit of the memory does not wrap round. */
export function sheetBytes(tileCount: f64, columnCount: f64): f64 {
  return 256 + tileCount * (64 * columnCount + 72) + columnCount * f64(TERM_BYTES + 16);
}

/** The bytes at `at` must be zeros. */
export function describeSheet(at: usize, job: usize, members: usize, layout: usize, middles: usize, radius: f32): void {
  const sheet = changetype<Sheet>(at);
  sheet.job = changetype<Job>(job);
  sheet.members = members;
  sheet.layout = changetype<Layout>(layout);
  sheet.middles = changetype<Layout>(middles);
  sheet.tileRadius = radius;
  sheet.tileCount = usize(sheet.middles.unitCount);
  sheet.tileBytes = 64 * usize(sheet.job.columnCount);
  sheet.weights = at + 64;
  sheet.sums = sheet.weights + sheet.tileCount * sheet.tileBytes;
  sheet.terms = sheet.sums + 64 * sheet.tileCount;
  sheet.spare = sheet.terms + usize(sheet.job.columnCount + 1) * TERM_BYTES;
  sheet.entries = sheet.spare + 4 * sheet.job.rowBytes + 16;
}

/** Copies a slot's weights from a row, or `back` to it. */
export function copySlot(sheet: Sheet, slot: usize, row: usize, back: bool): void {
  const end = row + usize(sheet.job.columnCount) * 4;
  for (let weight = sheet.weightOf(slot); row < end; row += 4, weight += 64) {
    store<f32>(back ? row : weight, load<f32>(back ? weight : row));
  }
}

/** Copies the job's weights into the tiles, or back. */
export function copySheet(at: usize, back: bool): void {
  const sheet = changetype<Sheet>(at);
  for (let slot: usize = 0; slot < 16 * sheet.tileCount; slot++) {
    copySlot(sheet, slot, sheet.job.unit(load<i32>(sheet.members + slot * 4)), back);
  }
}

/** Adds terms for the values whose sizes are at least `low` and under `high`. */
function addTerms(sheet: Sheet, row: usize, low: f32, high: f32): void {
  const end = row + usize(sheet.job.columnCount) * 4;
  let term = sheet.termsEnd;
  let column = sheet.weights;
  do {
    const size = abs(load<f32>(row));
    v128.store(term, v128.load32_splat(row));
    store<usize>(term, column, 16);
    term += (usize(size >= low) & usize(size < high)) * TERM_BYTES;
    row += 4;
    column += 64;
  } while (row < end);
  sheet.termsEnd = term;
}

/** Makes a row the one at hand. Its largest values come first, for they add most to the distances of far units. */
export function listTerms(sheet: Sheet, row: usize, present: i32): void {
  let sizes = f32x4.splat(0);
  for (let at = row; at < row + sheet.job.rowBytes; at += 16) {
    sizes = f32x4.add(sizes, f32x4.pmax(f32x4.splat(0), f32x4.abs(v128.load(at))));
  }
  const typical = sumLanes(sizes) / f32(present);
  sheet.termsEnd = sheet.terms;
  addTerms(sheet, row, 1.5 * typical, Infinity);
  addTerms(sheet, row, 0.8 * typical, 1.5 * typical);
  addTerms(sheet, row, 0, 0.8 * typical);
}
