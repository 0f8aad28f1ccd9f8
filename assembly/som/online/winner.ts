// The best unit for the row at hand, a few terms at a time. A sum only grows, so a tile leaves the search once its lowest
// sum passes a distance that some unit is known to have. Distances are not negative, so they order as their bits do.

import { COSINE, distanceTerm, MANHATTAN, measureUnits } from "../distance";
import { copySlot, Sheet, TERM_BYTES } from "./sheet";

const STAGES: usize = 4;

function lowestOf(first: v128, second: v128, third: v128, fourth: v128): u32 {
  let least = i32x4.min_u(i32x4.min_u(first, second), i32x4.min_u(third, fourth));
  least = i32x4.min_u(least, v128.shuffle<i32>(least, least, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.min_u(least, v128.shuffle<i32>(least, least, 1, 0, 3, 2)), 0);
}

function sumTerms(sheet: Sheet, firstTerm: usize, endTerm: usize, entry: usize, end: usize, absolute: bool): usize {
  const tileBytes = sheet.tileBytes;
  const allSums = sheet.sums;
  let leader = u64.MAX_VALUE;
  do {
    const tile = load<usize>(entry) * tileBytes;
    const sums = allSums + load<usize>(entry) * 64;
    let sum0 = v128.load(sums);
    let sum1 = v128.load(sums, 16);
    let sum2 = v128.load(sums, 32);
    let sum3 = v128.load(sums, 48);
    let term = firstTerm;
    do {
      const value = v128.load(term);
      const column = load<usize>(term, 16) + tile;
      sum0 = f32x4.add(sum0, inline.always(distanceTerm(v128.load(column), value, absolute)));
      sum1 = f32x4.add(sum1, inline.always(distanceTerm(v128.load(column, 16), value, absolute)));
      sum2 = f32x4.add(sum2, inline.always(distanceTerm(v128.load(column, 32), value, absolute)));
      sum3 = f32x4.add(sum3, inline.always(distanceTerm(v128.load(column, 48), value, absolute)));
      term += TERM_BYTES;
    } while (term < endTerm);
    v128.store(sums, sum0);
    v128.store(sums, sum1, 16);
    v128.store(sums, sum2, 32);
    v128.store(sums, sum3, 48);
    const lowest = inline.always(lowestOf(sum0, sum1, sum2, sum3));
    store<u32>(entry, lowest, 4);
    const offer = (u64(lowest) << 32) | u64(entry);
    leader ^= (leader ^ offer) & -u64(offer < leader);
    entry += 8;
  } while (entry < end);
  return usize(leader);
}

// Two functions, because the compiler folds the arms of one `if` back into a single loop that tests `absolute`.
function sumSquares(sheet: Sheet, firstTerm: usize, endTerm: usize, entry: usize, end: usize): usize {
  return inline.always(sumTerms(sheet, firstTerm, endTerm, entry, end, false));
}

function sumSizes(sheet: Sheet, firstTerm: usize, endTerm: usize, entry: usize, end: usize): usize {
  return inline.always(sumTerms(sheet, firstTerm, endTerm, entry, end, true));
}

/** Adds one or more terms to the sums of one or more entries, and gives the entry that is then lowest. */
function advance(sheet: Sheet, firstTerm: usize, endTerm: usize, entry: usize, end: usize): usize {
  if (sheet.job.metric === MANHATTAN) return sumSizes(sheet, firstTerm, endTerm, entry, end);
  return sumSquares(sheet, firstTerm, endTerm, entry, end);
}

/** Keeps the entries that are not past `limit`, and gives their end. */
function keepWithin(first: usize, end: usize, limit: u32): usize {
  let kept = first;
  for (let entry = first; entry < end; entry += 8) {
    const within = load<u32>(entry, 4) <= limit;
    store<u64>(kept, load<u64>(entry));
    kept += usize(within) << 3;
  }
  return kept;
}

/** Measures the entries' units whose sums are within `limit` as every other search does. Ties go to the lowest unit. */
function bestWithin(sheet: Sheet, row: usize, gaps: bool, end: usize, limit: u32): usize {
  const job = sheet.job;
  const distance = sheet.spare + 4 * job.rowBytes;
  let best = u64.MAX_VALUE;
  let winner: usize = 0;
  for (let entry = sheet.entries; entry < end; entry += 8) {
    const first = load<usize>(entry) * 16;
    let slots: usize = 0;
    for (let slot: usize = 0; slot < 16; slot += 4) {
      slots |= i32x4.bitmask(i32x4.le_u(v128.load(sheet.sums + (first + slot) * 4), i32x4.splat(limit))) << i32(slot);
    }
    for (; slots; slots &= slots - 1) {
      const slot = first + ctz(slots);
      const unit = load<u32>(sheet.members + slot * 4);
      // A lower unit is already at distance 0, as many are when the data has few distinct rows.
      if (u64(unit) >= best) continue;
      copySlot(sheet, slot, sheet.spare, true);
      measureUnits(row, gaps, sheet.spare, 1, job.rowBytes, job.metric, distance);
      const offer = (u64(load<u32>(distance)) << 32) | unit;
      if (offer >= best) continue;
      best = offer;
      winner = slot;
    }
  }
  return winner;
}

/** A row with gaps has no partial sums under the cosine metric. Sets each sum to 2 - cos, and gives the lowest. */
function measureAngles(sheet: Sheet): u32 {
  const zero = f32x4.splat(0);
  let least = i32x4.splat(-1);
  for (let slot: usize = 0; slot < 16 * sheet.tileCount; slot += 4) {
    const place = sheet.weightOf(slot) - sheet.weights;
    let product = zero;
    let squares = zero;
    for (let term = sheet.terms; term < sheet.termsEnd; term += TERM_BYTES) {
      const weights = v128.load(load<usize>(term, 16) + place);
      product = f32x4.add(product, f32x4.mul(v128.load(term), weights));
      squares = f32x4.add(squares, f32x4.mul(weights, weights));
    }
    const sums = f32x4.sub(f32x4.splat(2), v128.and(f32x4.div(product, f32x4.sqrt(squares)), f32x4.gt(squares, zero)));
    v128.store(sheet.sums + slot * 4, sums);
    least = i32x4.min_u(least, sums);
  }
  return lowestOf(least, least, least, least);
}

/** The slot of the best unit. */
export function findWinner(sheet: Sheet, row: usize, gaps: bool): usize {
  const termCount = (sheet.termsEnd - sheet.terms) / TERM_BYTES;
  // In last places: more than two sums can come apart when their terms are added in another order.
  const slack = u32(termCount) * 8 + 32;
  let open = sheet.entries;
  let end = open + 8 * sheet.tileCount;
  for (let tile: usize = 0; tile < sheet.tileCount; tile++) store<u64>(open + tile * 8, tile);
  if (gaps && sheet.job.metric === COSINE) return bestWithin(sheet, row, gaps, end, measureAngles(sheet) + slack);

  memory.fill(sheet.sums, 0, 64 * sheet.tileCount);
  const stageBytes = max<usize>(4, (termCount + STAGES - 1) / STAGES) * TERM_BYTES;
  let limit = u32.MAX_VALUE;
  for (let term = sheet.terms; term < sheet.termsEnd && open < end; term += stageBytes) {
    const next = min(term + stageBytes, sheet.termsEnd);
    const leader = advance(sheet, term, next, open, end);
    // The most promising tile is summed to the end at once, to set the limit.
    if (next < sheet.termsEnd) advance(sheet, next, sheet.termsEnd, leader, leader + 8);
    limit = min(limit, load<u32>(leader, 4) + slack);
    const finished = load<u64>(leader);
    store<u64>(leader, load<u64>(open));
    store<u64>(open, finished);
    open += 8;
    end = keepWithin(open, end, limit);
  }
  return bestWithin(sheet, row, gaps, keepWithin(sheet.entries, end, limit), limit);
}
