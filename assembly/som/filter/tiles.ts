import { Block, FIND_BYTES, FLOORS, LISTED_ROWS } from "./block";
import { CODES, NORMS, ROUNDER } from "./filter";

function highestLanes(first: v128, second: v128, third: v128, fourth: v128): v128 {
  return i32x4.max_s(i32x4.max_s(first, second), i32x4.max_s(third, fourth));
}

/** Writes a find, and gives the end of the finds: past this one only if it is within the row's reach. */
function record(
  block: Block,
  find: usize,
  row: usize,
  members: usize,
  highest: i32,
  scores0: v128,
  scores1: v128,
  scores2: v128,
  scores3: v128,
): usize {
  v128.store(find, scores0);
  v128.store(find, scores1, 16);
  v128.store(find, scores2, 32);
  v128.store(find, scores3, 48);
  store<i32>(find, highest, 64);
  store<usize>(find, row, 68);
  store<usize>(find, members, 72);
  return find + (-usize(highest >= load<i32>(block.at(row * 4), FLOORS)) & FIND_BYTES);
}

/** Scores a tile's 16 units for the listed rows, two rows at a time, and sets their bounds to the nearest unit's. */
export function scoreTile(block: Block, index: i32, end: usize, bounds: usize): void {
  const filter = block.filter;
  const tile = filter.tile(index);
  const tileEnd = tile + 64 * filter.pairCount;
  const members = filter.members + usize(index) * 64;
  const codeBytes = filter.codeBytes;
  const codes = block.codes;
  const norms = block.norms;
  let find = block.findsEnd;
  let entry = block.at(LISTED_ROWS);
  store<u16>(end, load<u16>(end - 2));
  do {
    const firstRow = usize(load<u16>(entry));
    const secondRow = usize(load<u16>(entry, 2));
    let firstCode = codes + firstRow * codeBytes;
    let secondCode = codes + secondRow * codeBytes;
    let first0 = v128.load(tile, NORMS);
    let first1 = v128.load(tile, NORMS + 16);
    let first2 = v128.load(tile, NORMS + 32);
    let first3 = v128.load(tile, NORMS + 48);
    let second0 = first0;
    let second1 = first1;
    let second2 = first2;
    let second3 = first3;
    let units = tile;
    do {
      const firstPair = v128.load32_splat(firstCode);
      const secondPair = v128.load32_splat(secondCode);
      let pairs = v128.load(units, CODES);
      first0 = i32x4.add(first0, i32x4.dot_i16x8_s(firstPair, pairs));
      second0 = i32x4.add(second0, i32x4.dot_i16x8_s(secondPair, pairs));
      pairs = v128.load(units, CODES + 16);
      first1 = i32x4.add(first1, i32x4.dot_i16x8_s(firstPair, pairs));
      second1 = i32x4.add(second1, i32x4.dot_i16x8_s(secondPair, pairs));
      pairs = v128.load(units, CODES + 32);
      first2 = i32x4.add(first2, i32x4.dot_i16x8_s(firstPair, pairs));
      second2 = i32x4.add(second2, i32x4.dot_i16x8_s(secondPair, pairs));
      pairs = v128.load(units, CODES + 48);
      first3 = i32x4.add(first3, i32x4.dot_i16x8_s(firstPair, pairs));
      second3 = i32x4.add(second3, i32x4.dot_i16x8_s(secondPair, pairs));
      units += 64;
      firstCode += 4;
      secondCode += 4;
    } while (units !== tileEnd);
    const first = inline.always(highestLanes(first0, first1, first2, first3));
    const second = inline.always(highestLanes(second0, second1, second2, second3));
    let top = i32x4.max_s(v128.shuffle<i32>(first, second, 0, 4, 1, 5), v128.shuffle<i32>(first, second, 2, 6, 3, 7));
    top = i32x4.max_s(top, v128.shuffle<i32>(top, top, 2, 3, 0, 1));
    const firstTop = i32x4.extract_lane(top, 0);
    const secondTop = i32x4.extract_lane(top, 1);
    find = inline.always(record(block, find, firstRow, members, firstTop, first0, first1, first2, first3));
    find = inline.always(record(block, find, secondRow, members, secondTop, second0, second1, second2, second3));
    // Half the squared distances, but for the rounding of the norms, which can leave -1 in place of 0.
    const rowNorms = v128.load32_lane(norms + secondRow * 4, v128.load32_zero(norms + firstRow * 4), 1);
    const halves = f32x4.convert_i32x4_s(i32x4.abs(i32x4.sub(rowNorms, top)));
    const distances = f32x4.add(f32x4.sqrt(f32x4.add(halves, halves)), f32x4.splat(ROUNDER));
    v128.store16_lane(bounds + firstRow * 2, distances, 0);
    v128.store16_lane(bounds + secondRow * 2, distances, 2);
    entry += 4;
  } while (entry < end);
  block.findsEnd = find;
}
