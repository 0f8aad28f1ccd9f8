import { COSINE } from "../distance";
import { fillShares, positionOf, radiusOf } from "../neighbourhood";
import { listTerms, Sheet, TERM_BYTES } from "./sheet";
import { findWinner } from "./winner";

/** Beyond this many sigmas a unit would move by under 4 millionths of the winner's step. */
const REACH: f32 = 5;

function pulled(weights: v128, value: v128, pulls: v128): v128 {
  return f32x4.add(weights, f32x4.mul(pulls, f32x4.sub(value, weights)));
}

/** Scales four slots to length 1, from their weights in the first column. One of length 0 is left alone. */
function normaliseFour(first: usize, tileBytes: usize): void {
  let squares = f32x4.splat(0);
  for (let at = first; at < first + tileBytes; at += 64)
    squares = f32x4.add(squares, f32x4.mul(v128.load(at), v128.load(at)));
  const lengths = v128.bitselect(f32x4.sqrt(squares), f32x4.splat(1), f32x4.gt(squares, f32x4.splat(0)));
  for (let at = first; at < first + tileBytes; at += 64) v128.store(at, f32x4.div(v128.load(at), lengths));
}

/** Moves units towards the row at hand, by their shares. */
function pullTiles(sheet: Sheet, rate: f32, firstTile: usize, endTile: usize): void {
  const rates = f32x4.splat(rate);
  const firstTerm = sheet.terms;
  const endTerm = sheet.termsEnd;
  const tileBytes = sheet.tileBytes;
  const end = sheet.sums + 64 * endTile;
  for (
    let shares = sheet.sums + firstTile * 64, tile = firstTile * tileBytes;
    shares < end;
    shares += 64, tile += tileBytes
  ) {
    const front = v128.or(v128.load(shares), v128.load(shares, 16));
    if (!v128.any_true(v128.or(front, v128.or(v128.load(shares, 32), v128.load(shares, 48))))) continue;
    const pulls0 = f32x4.mul(rates, v128.load(shares));
    const pulls1 = f32x4.mul(rates, v128.load(shares, 16));
    const pulls2 = f32x4.mul(rates, v128.load(shares, 32));
    const pulls3 = f32x4.mul(rates, v128.load(shares, 48));
    let term = firstTerm;
    do {
      const value = v128.load(term);
      const column = load<usize>(term, 16) + tile;
      v128.store(column, pulled(v128.load(column), value, pulls0));
      v128.store(column, pulled(v128.load(column, 16), value, pulls1), 16);
      v128.store(column, pulled(v128.load(column, 32), value, pulls2), 32);
      v128.store(column, pulled(v128.load(column, 48), value, pulls3), 48);
      term += TERM_BYTES;
    } while (term < endTerm);
    if (sheet.job.metric !== COSINE) continue;
    for (let place = tile; place < tile + 64; place += 16) normaliseFour(sheet.weights + place, tileBytes);
  }
}

/** Pulls each run of tiles that the winner's neighbourhood may touch. */
function pullNeighbourhood(sheet: Sheet, winner: i32, sigma: f32, rate: f32): void {
  const tileCount = sheet.tileCount;
  const centre = positionOf(sheet.layout, winner);
  const radius = radiusOf(sheet.layout, sigma, REACH);
  // The search is over, so its entries are free.
  const touched = sheet.entries;
  fillShares(sheet.middles, centre, sigma, radius + sheet.tileRadius, 0, tileCount, touched);
  for (let first: usize = 0; first < tileCount; first++) {
    if (!load<u32>(touched + first * 4)) continue;
    let end = first + 1;
    while (end < tileCount && load<u32>(touched + end * 4)) end++;
    fillShares(sheet.layout, centre, sigma, radius, first * 16, end * 16, sheet.sums);
    pullTiles(sheet, rate, first, end);
    first = end;
  }
}

/** Presents `count` rows, whose numbers are in `order`. After each, sigma and the rate shrink by their decays. */
export function presentRows(
  at: usize,
  order: usize,
  count: i32,
  sigma: f64,
  sigmaDecay: f64,
  rate: f64,
  rateDecay: f64,
): void {
  const sheet = changetype<Sheet>(at);
  const job = sheet.job;
  // Rows come in random order. Read in one loop, they arrive from main memory together.
  let sum = 0;
  for (let step: usize = 0; step < usize(count); step++) {
    const row = load<i32>(order + step * 4);
    sum ^= job.presentIn(row) ^ load<i32>(job.row(row)) ^ load<i32>(job.row(row + 1) - 4);
  }
  store<i32>(sheet.entries, sum);
  for (let step: usize = 0; step < usize(count); step++, sigma *= sigmaDecay, rate *= rateDecay) {
    const row = load<i32>(order + step * 4);
    if (job.presentIn(row) === 0) continue;
    listTerms(sheet, job.row(row), job.presentIn(row));
    const winner = findWinner(sheet, job.row(row), job.presentIn(row) < job.columnCount);
    pullNeighbourhood(sheet, i32(winner), f32(sigma), f32(rate));
  }
}
