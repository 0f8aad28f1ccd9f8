import { Block, BOX_DISTANCES, LIST_BYTES, QUAD_ROWS, REACHES, TILE_ROWS } from "./block";
import { ROUNDER } from "./filter";

/** Lowers two rows' bounds by the drift, and gives a lane of ones for each tile that is then out of reach. */
function age(bounds: usize, reaches: usize, drift: v128): v128 {
  const aged = i16x8.sub_sat_u(v128.load(bounds), drift);
  v128.store(bounds, aged);
  return i16x8.eq(i16x8.sub_sat_u(aged, v128.load(reaches, REACHES)), i16x8.splat(0));
}

/** For four rows, a lane of ones where no tile of the quad is within reach. */
function ageFour(bounds: usize, reaches: usize, drift: v128): v128 {
  const first = inline.always(age(bounds, reaches, drift));
  const second = inline.always(age(bounds + 16, reaches + 16, drift));
  return i32x4.eq(i8x16.narrow_i16x8_s(first, second), i32x4.splat(0));
}

/** Lists in QUAD_ROWS the rows whose bounds no longer rule out the whole of a quad, and gives the list's bytes. */
export function listUnsureRows(block: Block, bounds: usize, drifts: u64): usize {
  const drift = i64x2.splat(drifts);
  const rowCount = usize(block.rowCount);
  let end = block.at(QUAD_ROWS);
  for (let first: usize = 0; first < rowCount; first += 64) {
    let sure: u64 = 0;
    for (let row: usize = 0; row < 64; row += 8) {
      const at = (first + row) * 8;
      const low = inline.always(ageFour(bounds + at, block.at(at), drift));
      const high = inline.always(ageFour(bounds + at + 32, block.at(at + 32), drift));
      sure |= u64(i16x8.bitmask(i16x8.narrow_i32x4_s(low, high))) << u64(row);
    }
    if (rowCount - first < 64) sure |= u64.MAX_VALUE << u64(rowCount - first);
    for (let unsure = ~sure; unsure; unsure &= unsure - 1, end += 4) store<u32>(end, first + usize(ctz(unsure)));
  }
  v128.store(end, v128.load32_splat(end - 4));
  return end - block.at(QUAD_ROWS);
}

function addGaps(sum: v128, code: usize, low: v128, high: v128): v128 {
  const pair = v128.load32_splat(code);
  const gaps = i16x8.sub_sat_s(pair, i16x8.min_s(i16x8.max_s(pair, low), high));
  return i32x4.add(sum, i32x4.dot_i16x8_s(gaps, gaps));
}

/** Measures the listed rows against a quad's four boxes, four rows at a time. */
export function measureBoxes(block: Block, box: usize, listBytes: usize): void {
  const codeBytes = block.rowBytes >> 1;
  for (let entry: usize = 0; entry < listBytes; entry += 16) {
    const code0 = block.codes + load<usize>(block.at(entry), QUAD_ROWS) * codeBytes;
    const code1 = block.codes + load<usize>(block.at(entry), QUAD_ROWS + 4) * codeBytes;
    const code2 = block.codes + load<usize>(block.at(entry), QUAD_ROWS + 8) * codeBytes;
    const code3 = block.codes + load<usize>(block.at(entry), QUAD_ROWS + 12) * codeBytes;
    let sum0 = i32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    let at: usize = 0;
    do {
      const low = v128.load(box + at * 8);
      const high = v128.load(box + at * 8, 16);
      sum0 = inline.always(addGaps(sum0, code0 + at, low, high));
      sum1 = inline.always(addGaps(sum1, code1 + at, low, high));
      sum2 = inline.always(addGaps(sum2, code2 + at, low, high));
      sum3 = inline.always(addGaps(sum3, code3 + at, low, high));
      at += 4;
    } while (at < codeBytes);
    const out = block.at(entry * 4);
    v128.store(out, sum0, BOX_DISTANCES);
    v128.store(out, sum1, BOX_DISTANCES + 16);
    v128.store(out, sum2, BOX_DISTANCES + 32);
    v128.store(out, sum3, BOX_DISTANCES + 48);
  }
}

/**
 * Raises the listed rows' bounds to their boxes' distances, and lists in TILE_ROWS the rows that still reach each tile.
 * Gives the bytes in the four lists, 16 bits for each.
 */
export function listRowsByTile(block: Block, bounds: usize, listBytes: usize): u64 {
  let ends = i32x4.splat(0);
  for (let entry: usize = 0; entry < listBytes; entry += 4) {
    const row = load<usize>(block.at(entry), QUAD_ROWS);
    const distances = f32x4.sqrt(f32x4.convert_i32x4_s(v128.load(block.at(entry * 4), BOX_DISTANCES)));
    const whole = i32x4.sub(f32x4.add(distances, f32x4.splat(ROUNDER)), f32x4.splat(ROUNDER));
    const raised = i32x4.max_s(whole, v128.load16x4_u(bounds + row * 8));
    v128.store64_lane(bounds + row * 8, i16x8.narrow_i32x4_u(raised, raised), 0);
    store<u32>(block.at(i32x4.extract_lane(ends, 0)), row, TILE_ROWS);
    store<u32>(block.at(i32x4.extract_lane(ends, 1)), row, TILE_ROWS + LIST_BYTES);
    store<u32>(block.at(i32x4.extract_lane(ends, 2)), row, TILE_ROWS + 2 * LIST_BYTES);
    store<u32>(block.at(i32x4.extract_lane(ends, 3)), row, TILE_ROWS + 3 * LIST_BYTES);
    const beyond = i32x4.gt_s(raised, v128.load16x4_u(block.at(row * 8), REACHES));
    ends = i32x4.add(ends, v128.andnot(i32x4.splat(4), beyond));
  }
  return i64x2.extract_lane(i16x8.narrow_i32x4_u(ends, ends), 0);
}
