import { BIT_LISTS, Block, BOX_DISTANCES, NEAR_ROWS, REACHES, UNSURE_ROWS } from "./block";
import { ROUNDER } from "./filter";

// Loops here test at the bottom: V8 moves what does not change out of no other kind.

export function fillBitLists(block: Block): void {
  for (let bits = 0; bits < 256; bits++) {
    let entry = block.at(BIT_LISTS + usize(bits) * 16);
    for (let left = bits; left; left &= left - 1, entry += 2) store<u16>(entry, ctz(left));
  }
}

/** Lowers eight rows' bounds by the drift, and gives a lane of ones for each row that then has the tile in reach. */
function age(bounds: usize, reaches: usize, drift: v128): v128 {
  const aged = i16x8.sub_sat_u(v128.load(bounds), drift);
  v128.store(bounds, aged);
  return i16x8.le_u(aged, v128.load(reaches, REACHES));
}

/** Lowers a tile's bounds by its drift, and marks the rows for which they no longer rule it out. */
export function ageBounds(block: Block, bounds: usize, drift: i32, marks: usize): void {
  const drifts = i16x8.splat(i16(drift));
  const end = bounds + 2 * block.rowCount;
  let reaches = block.at(0);
  do {
    const first = inline.always(age(bounds, reaches, drifts));
    const second = inline.always(age(bounds + 16, reaches + 16, drifts));
    const third = inline.always(age(bounds + 32, reaches + 32, drifts));
    const fourth = inline.always(age(bounds + 48, reaches + 48, drifts));
    store<u16>(marks, i8x16.bitmask(i8x16.narrow_i16x8_s(first, second)));
    store<u16>(marks, i8x16.bitmask(i8x16.narrow_i16x8_s(third, fourth)), 2);
    bounds += 64;
    reaches += 64;
    marks += 4;
  } while (bounds < end);
}

/** Adds to a list those of eight `rows` whose bits are set. `rows` holds the first of them in every lane. */
function listEight(block: Block, end: usize, bits: usize, rows: v128): usize {
  v128.store(end, i16x8.add(rows, v128.load(block.at(bits * 16), BIT_LISTS)));
  return end + 2 * popcnt(bits);
}

/** Lists the marked rows in UNSURE_ROWS, and gives the end of the list. */
export function listUnsureRows(block: Block, marks: usize): usize {
  const rowCount = block.rowCount;
  let end = block.at(UNSURE_ROWS);
  let first: usize = 0;
  do {
    const bits = load<usize>(marks + (first >> 3));
    end = inline.always(listEight(block, end, bits & 255, i16x8.splat(i16(first))));
    end = inline.always(listEight(block, end, (bits >> 8) & 255, i16x8.splat(i16(first + 8))));
    end = inline.always(listEight(block, end, (bits >> 16) & 255, i16x8.splat(i16(first + 16))));
    end = inline.always(listEight(block, end, bits >> 24, i16x8.splat(i16(first + 24))));
    first += 32;
  } while (first < rowCount);
  while (end > block.at(UNSURE_ROWS) && usize(load<u16>(end - 2)) >= rowCount) end -= 2;
  return end;
}

function addGaps(sum: v128, code: usize, low: v128, high: v128): v128 {
  const codes = v128.load(code);
  const gaps = i16x8.sub_sat_s(codes, i16x8.min_s(i16x8.max_s(codes, low), high));
  return i32x4.add(sum, i32x4.dot_i16x8_s(gaps, gaps));
}

function addAlternately(first: v128, second: v128): v128 {
  return i32x4.add(v128.shuffle<i32>(first, second, 0, 4, 1, 5), v128.shuffle<i32>(first, second, 2, 6, 3, 7));
}

/** Writes to BOX_DISTANCES the unsure rows' squared distances from a tile's box, four rows at a time. */
export function measureBox(block: Block, box: usize, end: usize): void {
  const codeBytes = block.filter.codeBytes;
  const codes = block.codes;
  const boxEnd = box + 2 * codeBytes;
  let out = block.at(BOX_DISTANCES);
  v128.store(end, v128.load16_splat(end - 2));
  let entry = block.at(UNSURE_ROWS);
  do {
    let code0 = codes + usize(load<u16>(entry)) * codeBytes;
    let code1 = codes + usize(load<u16>(entry, 2)) * codeBytes;
    let code2 = codes + usize(load<u16>(entry, 4)) * codeBytes;
    let code3 = codes + usize(load<u16>(entry, 6)) * codeBytes;
    let sum0 = i32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    let sides = box;
    do {
      const low = v128.load(sides);
      const high = v128.load(sides, 16);
      sum0 = inline.always(addGaps(sum0, code0, low, high));
      sum1 = inline.always(addGaps(sum1, code1, low, high));
      sum2 = inline.always(addGaps(sum2, code2, low, high));
      sum3 = inline.always(addGaps(sum3, code3, low, high));
      code0 += 16;
      code1 += 16;
      code2 += 16;
      code3 += 16;
      sides += 32;
    } while (sides !== boxEnd);
    const front = inline.always(addAlternately(sum0, sum1));
    const back = inline.always(addAlternately(sum2, sum3));
    v128.store(out, i32x4.add(v128.shuffle<i64>(front, back, 0, 2), v128.shuffle<i64>(front, back, 1, 3)));
    entry += 8;
    out += 16;
  } while (entry < end);
}

function sortRow(block: Block, end: usize, entry: usize, distance: u32, bounds: usize): usize {
  const row = usize(load<u16>(entry));
  const near = distance <= u32(load<u16>(block.at(row * 2), REACHES));
  store<u16>(bounds + row * 2, distance);
  store<u16>(end, row);
  return end + (usize(near) << 1);
}

/** Sets the unsure rows' bounds from BOX_DISTANCES, lists in NEAR_ROWS those in reach, and gives the end of the list. */
export function listNearRows(block: Block, unsureEnd: usize, bounds: usize): usize {
  const rounder = f32x4.splat(ROUNDER);
  const squaresEnd = block.at(BOX_DISTANCES) + 2 * (unsureEnd - block.at(UNSURE_ROWS));
  let squares = block.at(BOX_DISTANCES);
  do {
    // The squares are unsigned, and only signed numbers convert quickly.
    const halves = f32x4.convert_i32x4_s(i32x4.shr_u(v128.load(squares), 1));
    v128.store(squares, f32x4.add(f32x4.sqrt(f32x4.add(halves, halves)), rounder));
    squares += 16;
  } while (squares < squaresEnd);
  let entry = block.at(UNSURE_ROWS);
  let end = block.at(NEAR_ROWS);
  squares = block.at(BOX_DISTANCES);
  do {
    end = inline.always(sortRow(block, end, entry, load<u16>(squares), bounds));
    end = inline.always(sortRow(block, end, entry + 2, load<u16>(squares, 4), bounds));
    end = inline.always(sortRow(block, end, entry + 4, load<u16>(squares, 8), bounds));
    end = inline.always(sortRow(block, end, entry + 6, load<u16>(squares, 12), bounds));
    entry += 8;
    squares += 16;
  } while (entry < unsureEnd);
  // The last row was repeated to fill a group of four.
  const lastIsNear = end > block.at(NEAR_ROWS) && load<u16>(end - 2) === load<u16>(unsureEnd - 2);
  return end - usize(lastIsNear) * (entry - unsureEnd);
}
