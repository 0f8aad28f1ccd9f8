// Products of the listed rows' codes with a tile's centre and axes, 32 columns at a time. V8 puts off arithmetic until a
// store needs it, and spills if that is more than two rows' loads away. So sums are stored half reduced: a vector holds
// two products, each as the sum of lanes 0 and 2, or 1 and 3.

import { Block, LISTED_ROWS, PRODUCTS } from "./block";

/** The codes of up to this many pairs of columns are `narrow`: their fourth vector is all padding. */
const NARROW_PAIRS: usize = 12;

function multiply(
  a: v128,
  b: v128,
  c: v128,
  d: v128,
  first: v128,
  second: v128,
  third: v128,
  fourth: v128,
  narrow: bool,
): v128 {
  const front = i32x4.add(i32x4.dot_i16x8_s(a, first), i32x4.dot_i16x8_s(b, second));
  const back = i32x4.dot_i16x8_s(c, third);
  return i32x4.add(front, narrow ? back : i32x4.add(back, i32x4.dot_i16x8_s(d, fourth)));
}

function multiplyCode(code: usize, a: v128, b: v128, c: v128, d: v128, narrow: bool): v128 {
  const fourth = narrow ? d : v128.load(code, 48);
  return multiply(a, b, c, d, v128.load(code), v128.load(code, 16), v128.load(code, 32), fourth, narrow);
}

function storePair(out: usize, first: v128, second: v128, add: bool): void {
  const sums = i32x4.add(v128.shuffle<i32>(first, second, 0, 4, 1, 5), v128.shuffle<i32>(first, second, 2, 6, 3, 7));
  v128.store(out, add ? i32x4.add(sums, v128.load(out)) : sums);
}

/** Finishes two stored vectors: the first one's two products, then the second one's. */
export function fourProducts(pairs: usize): v128 {
  const front = v128.load(pairs, PRODUCTS);
  const back = v128.load(pairs, PRODUCTS + 16);
  return i32x4.add(v128.shuffle<i64>(front, back, 0, 2), v128.shuffle<i64>(front, back, 1, 3));
}

function centreColumns(
  block: Block,
  end: usize,
  codes: usize,
  codeBytes: usize,
  centre: usize,
  add: bool,
  narrow: bool,
): void {
  const a = v128.load(centre);
  const b = v128.load(centre, 16);
  const c = v128.load(centre, 32);
  const d = v128.load(centre, 48);
  let entry = block.at(LISTED_ROWS);
  let out = block.at(PRODUCTS);
  do {
    const first = multiplyCode(codes + usize(load<u16>(entry)) * codeBytes, a, b, c, d, narrow);
    storePair(out, first, multiplyCode(codes + usize(load<u16>(entry, 2)) * codeBytes, a, b, c, d, narrow), add);
    const third = multiplyCode(codes + usize(load<u16>(entry, 4)) * codeBytes, a, b, c, d, narrow);
    storePair(out + 16, third, multiplyCode(codes + usize(load<u16>(entry, 6)) * codeBytes, a, b, c, d, narrow), add);
    entry += 8;
    out += 32;
  } while (entry < end);
}

function narrowCentreColumns(block: Block, end: usize, centre: usize): void {
  const codes = block.codes;
  inline.always(centreColumns(block, end, codes, 64, centre, false, true));
}

/** Writes to PRODUCTS a vector for each two rows. */
export function multiplyByCentre(block: Block, end: usize, centre: usize): void {
  const codes = block.codes;
  const codeBytes = block.filter.codeBytes;
  if (block.filter.pairCount <= NARROW_PAIRS) narrowCentreColumns(block, end, centre);
  else inline.always(centreColumns(block, end, codes, codeBytes, centre, false, false));
  for (let at: usize = 64; at < codeBytes; at += 64) {
    inline.always(centreColumns(block, end, codes + at, codeBytes, centre + at, true, false));
  }
}

function axesColumns(
  block: Block,
  end: usize,
  codes: usize,
  codeBytes: usize,
  axes: usize,
  add: bool,
  narrow: bool,
): void {
  const first0 = v128.load(axes);
  const first1 = v128.load(axes, 16);
  const first2 = v128.load(axes, 32);
  const first3 = v128.load(axes, 48);
  const second0 = v128.load(axes + codeBytes);
  const second1 = v128.load(axes + codeBytes, 16);
  const second2 = v128.load(axes + codeBytes, 32);
  const second3 = v128.load(axes + codeBytes, 48);
  let entry = block.at(LISTED_ROWS);
  let out = block.at(PRODUCTS);
  do {
    const code = codes + usize(load<u16>(entry)) * codeBytes;
    const a = v128.load(code);
    const b = v128.load(code, 16);
    const c = v128.load(code, 32);
    const d = narrow ? c : v128.load(code, 48);
    const first = multiply(a, b, c, d, first0, first1, first2, first3, narrow);
    storePair(out, first, multiply(a, b, c, d, second0, second1, second2, second3, narrow), add);
    entry += 2;
    out += 16;
  } while (entry < end);
}

function narrowAxesColumns(block: Block, end: usize, axes: usize): void {
  const codes = block.codes;
  inline.always(axesColumns(block, end, codes, 64, axes, false, true));
}

/** Writes to PRODUCTS a vector for each row: its product with each of the two axes. */
export function multiplyByAxes(block: Block, end: usize, axes: usize): void {
  const codes = block.codes;
  const codeBytes = block.filter.codeBytes;
  if (block.filter.pairCount <= NARROW_PAIRS) narrowAxesColumns(block, end, axes);
  else inline.always(axesColumns(block, end, codes, codeBytes, axes, false, false));
  for (let at: usize = 64; at < codeBytes; at += 64) {
    inline.always(axesColumns(block, end, codes + at, codeBytes, axes + at, true, false));
  }
}
