import { BIT_LISTS, Block, LISTED_ROWS, REACHES } from "./block";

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

/** Lists the marked rows in LISTED_ROWS, and gives the end of the list. */
export function listUnsureRows(block: Block, marks: usize): usize {
  const rowCount = block.rowCount;
  let end = block.at(LISTED_ROWS);
  let first: usize = 0;
  do {
    const bits = load<usize>(marks + (first >> 3));
    end = inline.always(listEight(block, end, bits & 255, i16x8.splat(i16(first))));
    end = inline.always(listEight(block, end, (bits >> 8) & 255, i16x8.splat(i16(first + 8))));
    end = inline.always(listEight(block, end, (bits >> 16) & 255, i16x8.splat(i16(first + 16))));
    end = inline.always(listEight(block, end, bits >> 24, i16x8.splat(i16(first + 24))));
    first += 32;
  } while (first < rowCount);
  while (end > block.at(LISTED_ROWS) && usize(load<u16>(end - 2)) >= rowCount) end -= 2;
  return end;
}
