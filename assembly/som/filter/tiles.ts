import { Block, consider, FIND_BYTES, FINDS, FLOORS, LEADS, updateReaches } from "./block";
import { ROUNDER } from "./filter";

/** Writes a row's scores as a find, and its new bound. Gives the end of the finds: past this one if it is in reach. */
function record(
  block: Block,
  norms: usize,
  find: usize,
  row: usize,
  tile: i32,
  bounds: usize,
  scores0: v128,
  scores1: v128,
  scores2: v128,
  scores3: v128,
): usize {
  v128.store(find, scores0);
  v128.store(find, scores1, 16);
  v128.store(find, scores2, 32);
  v128.store(find, scores3, 48);
  let top = i32x4.max_s(i32x4.max_s(scores0, scores1), i32x4.max_s(scores2, scores3));
  top = i32x4.max_s(top, v128.shuffle<i32>(top, top, 2, 3, 0, 1));
  const highest = i32x4.extract_lane(i32x4.max_s(top, v128.shuffle<i32>(top, top, 1, 0, 3, 2)), 0);
  store<i32>(find, highest, 64);
  store<u32>(find, row, 68);
  store<i32>(find, tile, 72);
  // The halved length was rounded down, so this is the squared distance or one less, and at least -1.
  const squares = load<i32>(norms + row * 4) - 2 * highest;
  store<u16>(bounds + row * 8, reinterpret<u32>(sqrt(f32(squares + 1)) + ROUNDER));
  return find + usize(highest >= load<i32>(block.at(row * 4), FLOORS)) * FIND_BYTES;
}

/** Scores a tile's 16 units for the listed rows, two rows at a time. */
export function scoreTile(block: Block, index: i32, list: usize, listBytes: usize, bounds: usize): void {
  const tile = block.filter.tile(index);
  const codeBytes = block.rowBytes >> 1;
  const norms = block.norms;
  const end = list + listBytes;
  store<u32>(end, load<u32>(end - 4));
  let find = block.findsEnd;
  for (let entry = list; entry < end; entry += 8) {
    let firstCode = block.codes + load<usize>(entry) * codeBytes;
    let secondCode = block.codes + load<usize>(entry, 4) * codeBytes;
    const codeEnd = firstCode + codeBytes;
    let first0 = v128.load(tile);
    let first1 = v128.load(tile, 16);
    let first2 = v128.load(tile, 32);
    let first3 = v128.load(tile, 48);
    let second0 = first0;
    let second1 = first1;
    let second2 = first2;
    let second3 = first3;
    let units = tile;
    do {
      const firstPair = v128.load32_splat(firstCode);
      const secondPair = v128.load32_splat(secondCode);
      let pairs = v128.load(units, 64);
      first0 = i32x4.add(first0, i32x4.dot_i16x8_s(firstPair, pairs));
      second0 = i32x4.add(second0, i32x4.dot_i16x8_s(secondPair, pairs));
      pairs = v128.load(units, 80);
      first1 = i32x4.add(first1, i32x4.dot_i16x8_s(firstPair, pairs));
      second1 = i32x4.add(second1, i32x4.dot_i16x8_s(secondPair, pairs));
      pairs = v128.load(units, 96);
      first2 = i32x4.add(first2, i32x4.dot_i16x8_s(firstPair, pairs));
      second2 = i32x4.add(second2, i32x4.dot_i16x8_s(secondPair, pairs));
      pairs = v128.load(units, 112);
      first3 = i32x4.add(first3, i32x4.dot_i16x8_s(firstPair, pairs));
      second3 = i32x4.add(second3, i32x4.dot_i16x8_s(secondPair, pairs));
      units += 64;
      firstCode += 4;
      secondCode += 4;
    } while (firstCode !== codeEnd);
    find = inline.always(record(block, norms, find, load<usize>(entry), index, bounds, first0, first1, first2, first3));
    find = inline.always(
      record(block, norms, find, load<usize>(entry, 4), index, bounds, second0, second1, second2, second3),
    );
  }
  block.findsEnd = find;
}

/** A bit for each of a find's 16 units whose score is at least `floor`. */
function slotsAbove(find: usize, floor: i32): i32 {
  const floors = i32x4.splat(floor);
  const low = i16x8.narrow_i32x4_s(i32x4.gt_s(floors, v128.load(find)), i32x4.gt_s(floors, v128.load(find, 16)));
  const high = i16x8.narrow_i32x4_s(i32x4.gt_s(floors, v128.load(find, 32)), i32x4.gt_s(floors, v128.load(find, 48)));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)) ^ 0xffff;
}

/** Measures in f32 the unit with the highest score among each row's finds, which shortens the row's reach. */
export function tryLeaders(block: Block): void {
  const rowCount = usize(block.rowCount);
  for (let row: usize = 0; row < rowCount; row++) store<i64>(block.at(row * 8), i64.MIN_VALUE, LEADS);
  for (let find = block.at(FINDS); find < block.findsEnd; find += FIND_BYTES) {
    const lead = block.at(load<usize>(find, 68) * 8);
    const held = load<i64>(lead, LEADS);
    const offer = (i64(load<i32>(find, 64)) << 32) | i64(find);
    store<i64>(lead, held ^ ((held ^ offer) & -i64(offer > held)), LEADS);
  }
  for (let row: usize = 0; row < rowCount; row++) {
    const find = load<usize>(block.at(row * 8), LEADS);
    if (find === 0) continue;
    const slot = ctz(inline.always(slotsAbove(find, load<i32>(find, 64))));
    consider(block, row, block.filter.member(load<i32>(find, 72), slot));
    // Measured, so `settleFinds` need not come back to it.
    store<i32>(find + usize(slot) * 4, i32.MIN_VALUE);
  }
  updateReaches(block);
}

/** Measures in f32 every unit of the finds that is within reach, and empties the finds. */
export function settleFinds(block: Block): void {
  tryLeaders(block);
  for (let find = block.at(FINDS); find < block.findsEnd; find += FIND_BYTES) {
    const row = load<usize>(find, 68);
    let slots = inline.always(slotsAbove(find, load<i32>(block.at(row * 4), FLOORS)));
    for (; slots; slots &= slots - 1) {
      consider(block, row, block.filter.member(load<i32>(find, 72), ctz(slots)));
    }
  }
  block.findsEnd = block.at(FINDS);
}
