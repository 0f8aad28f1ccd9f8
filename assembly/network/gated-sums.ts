// A product with a matrix of zeros and ones, by the method of the Four Russians. The 32 terms form 8 groups of 4. All
// 16 sums of each group are tabulated, 8 columns at a time, so that a row takes 8 additions in place of 32 products.
import { LINE_BYTES } from "./layout";

const ENTRY_BYTES: i32 = 32;
const GROUP_BYTES: i32 = 16 * ENTRY_BYTES;
/** Four bits of a mask, shifted to count entries. */
const ENTRY_BITS: u32 = 15 * ENTRY_BYTES;
export const TABLE_BYTES: usize = 8 * GROUP_BYTES;

/** One bit for each of 16 gates. A positive float is a positive integer, and narrowing keeps it so. */
function openGates(gates: usize): u32 {
  const low = i16x8.narrow_i32x4_s(v128.load(gates), v128.load(gates, 16));
  const high = i16x8.narrow_i32x4_s(v128.load(gates, 32), v128.load(gates, 48));
  return i8x16.bitmask(i8x16.gt_s(i8x16.narrow_i16x8_s(low, high), i8x16.splat(0)));
}

/** The 16 sums of four vectors: entry n holds those whose bits are set in n. */
function tabulate(entry: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  const firstTwo = f32x4.add(first, second);
  const lastTwo = f32x4.add(third, fourth);
  v128.store(entry, f32x4.splat(0));
  v128.store(entry, first, 32);
  v128.store(entry, second, 64);
  v128.store(entry, firstTwo, 96);
  v128.store(entry, third, 128);
  v128.store(entry, f32x4.add(third, first), 160);
  v128.store(entry, f32x4.add(third, second), 192);
  v128.store(entry, f32x4.add(third, firstTwo), 224);
  v128.store(entry, fourth, 256);
  v128.store(entry, f32x4.add(fourth, first), 288);
  v128.store(entry, f32x4.add(fourth, second), 320);
  v128.store(entry, f32x4.add(fourth, firstTwo), 352);
  v128.store(entry, lastTwo, 384);
  v128.store(entry, f32x4.add(lastTwo, first), 416);
  v128.store(entry, f32x4.add(lastTwo, second), 448);
  v128.store(entry, f32x4.add(lastTwo, firstTwo), 480);
}

function fillTable(terms: usize, count: i32, stride: usize, factors: usize, table: usize): void {
  const last = terms + usize(count - 1) * stride;
  for (let group = 0; group < 8; group++, table += GROUP_BYTES, terms += 4 * stride, factors += 16) {
    const first = min(terms, last);
    const second = min(terms + stride, last);
    const third = min(terms + 2 * stride, last);
    const fourth = min(terms + 3 * stride, last);
    for (let half: usize = 0; half < 32; half += 16) {
      tabulate(
        table + half,
        f32x4.mul(v128.load(first + half), v128.load32_splat(factors)),
        f32x4.mul(v128.load(second + half), v128.load32_splat(factors, 4)),
        f32x4.mul(v128.load(third + half), v128.load32_splat(factors, 8)),
        f32x4.mul(v128.load(fourth + half), v128.load32_splat(factors, 12)),
      );
    }
  }
}

function addEntries(table: usize, masks: usize, rows: i32, factors: usize, target: usize, stride: usize): void {
  const end = factors + (usize(rows) << 2);
  do {
    const mask = load<u32>(masks);
    let entry = table + ((mask << 5) & ENTRY_BITS);
    let left = v128.load(entry);
    let right = v128.load(entry, 16);
    entry = table + ((mask << 1) & ENTRY_BITS);
    left = f32x4.add(left, v128.load(entry, 512));
    right = f32x4.add(right, v128.load(entry, 528));
    entry = table + ((mask >> 3) & ENTRY_BITS);
    left = f32x4.add(left, v128.load(entry, 1024));
    right = f32x4.add(right, v128.load(entry, 1040));
    entry = table + ((mask >> 7) & ENTRY_BITS);
    left = f32x4.add(left, v128.load(entry, 1536));
    right = f32x4.add(right, v128.load(entry, 1552));
    entry = table + ((mask >> 11) & ENTRY_BITS);
    left = f32x4.add(left, v128.load(entry, 2048));
    right = f32x4.add(right, v128.load(entry, 2064));
    entry = table + ((mask >> 15) & ENTRY_BITS);
    left = f32x4.add(left, v128.load(entry, 2560));
    right = f32x4.add(right, v128.load(entry, 2576));
    entry = table + ((mask >> 19) & ENTRY_BITS);
    left = f32x4.add(left, v128.load(entry, 3072));
    right = f32x4.add(right, v128.load(entry, 3088));
    entry = table + ((mask >> 23) & ENTRY_BITS);
    left = f32x4.add(left, v128.load(entry, 3584));
    right = f32x4.add(right, v128.load(entry, 3600));
    const factor = v128.load32_splat(factors);
    v128.store(target, f32x4.add(v128.load(target), f32x4.mul(left, factor)));
    v128.store(target, f32x4.add(v128.load(target, 16), f32x4.mul(right, factor)), 16);
    masks += 4;
    factors += 4;
    target += stride;
  } while (factors !== end);
}

/**
 * target[row][column] += rowFactors[row] Σ termFactors[term] terms[term][column], over the terms for which
 * gates[row][term] is positive. `gates` has a line of 32 for each row. `terms` and `target` are `width` columns wide, a
 * multiple of 8. Of the 32 terms only `count` are read; the rest must have factors of 0. `work` holds `TABLE_BYTES`
 * and 4 bytes for each row.
 */
export function addGatedSums(
  gates: usize,
  rows: i32,
  rowFactors: usize,
  terms: usize,
  count: i32,
  termFactors: usize,
  width: i32,
  target: usize,
  work: usize,
): void {
  const stride = usize(width) << 2;
  const masks = work + TABLE_BYTES;
  for (let row = 0; row < rows; row++, gates += LINE_BYTES) {
    store<u32>(masks + (usize(row) << 2), openGates(gates) | (openGates(gates + 64) << 16));
  }
  for (let column: usize = 0; column < stride; column += 32) {
    fillTable(terms + column, count, stride, termFactors, work);
    addEntries(work, masks, rows, rowFactors, target + column, stride);
  }
}
