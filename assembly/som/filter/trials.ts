import { sumFourLanes } from "../distance";
import { BARRED, Block, FIND_BYTES, FINDS, FLOORS, LEADS, TRIALS, TRIALS_BYTES, updateReaches } from "./block";

/** Writes a trial at `end`, and gives the new end: past it only if it is `wanted`. */
export function addTrial(end: usize, row: usize, unit: i32, wanted: bool): usize {
  store<usize>(end, row);
  store<i32>(end, unit, 4);
  return end + (usize(wanted) << 3);
}

function addSquares(sum: v128, row: usize, unit: usize): v128 {
  const step = f32x4.sub(v128.load(row), v128.load(unit));
  return f32x4.add(sum, f32x4.mul(step, step));
}

/** Makes a trial's unit the row's best, if it is closer than the best so far, or as close and lower in number. */
function judge(block: Block, cells: usize, distances: usize, trial: usize, distance: u32): void {
  const at = load<usize>(trial) * 4;
  const unit = load<u32>(trial, 4);
  const best = (u64(load<u32>(distances + at)) << 32) | load<u32>(cells + at);
  const offer = (u64(distance) << 32) | unit;
  const barred = -u64(unit === load<u32>(block.at(at), BARRED));
  // Masks, since which one wins is too close to chance for a branch.
  const winner = best ^ ((best ^ offer) & -u64((offer | barred) < best));
  store<u32>(distances + at, u32(winner >> 32));
  store<u32>(cells + at, u32(winner));
}

/** Measures the trials in f32, four at a time, exactly as an exhaustive search does. */
export function runTrials(block: Block, end: usize): void {
  const rows = block.rows;
  const cells = block.cells;
  const distances = block.distances;
  const weights = block.filter.job.weights;
  const rowBytes = block.filter.job.rowBytes;
  v128.store(end, v128.load64_splat(end - 8));
  v128.store(end, v128.load(end), 16);
  let trial = block.at(TRIALS);
  if (trial === end) return;
  do {
    const row0 = rows + load<usize>(trial) * rowBytes;
    const unit0 = weights + load<usize>(trial, 4) * rowBytes;
    const row1 = rows + load<usize>(trial, 8) * rowBytes;
    const unit1 = weights + load<usize>(trial, 12) * rowBytes;
    const row2 = rows + load<usize>(trial, 16) * rowBytes;
    const unit2 = weights + load<usize>(trial, 20) * rowBytes;
    const row3 = rows + load<usize>(trial, 24) * rowBytes;
    const unit3 = weights + load<usize>(trial, 28) * rowBytes;
    let sum0 = f32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    let at: usize = 0;
    do {
      sum0 = inline.always(addSquares(sum0, row0 + at, unit0 + at));
      sum1 = inline.always(addSquares(sum1, row1 + at, unit1 + at));
      sum2 = inline.always(addSquares(sum2, row2 + at, unit2 + at));
      sum3 = inline.always(addSquares(sum3, row3 + at, unit3 + at));
      at += 16;
    } while (at < rowBytes);
    const sums = inline.always(sumFourLanes(sum0, sum1, sum2, sum3));
    inline.always(judge(block, cells, distances, trial, i32x4.extract_lane(sums, 0)));
    inline.always(judge(block, cells, distances, trial + 8, i32x4.extract_lane(sums, 1)));
    inline.always(judge(block, cells, distances, trial + 16, i32x4.extract_lane(sums, 2)));
    inline.always(judge(block, cells, distances, trial + 24, i32x4.extract_lane(sums, 3)));
    trial += 32;
  } while (trial < end);
}

/** A bit for each of a find's 16 units whose score is at least `floor`. */
function slotsAbove(find: usize, floor: i32): usize {
  const floors = i32x4.splat(floor);
  const low = i16x8.narrow_i32x4_s(i32x4.gt_s(floors, v128.load(find)), i32x4.gt_s(floors, v128.load(find, 16)));
  const high = i16x8.narrow_i32x4_s(i32x4.gt_s(floors, v128.load(find, 32)), i32x4.gt_s(floors, v128.load(find, 48)));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)) ^ 0xffff;
}

/** Tries the unit with the highest score among each row's finds, which shortens the row's reach. */
export function tryLeaders(block: Block): void {
  const rowCount = block.rowCount;
  const findsEnd = block.findsEnd;
  for (let row: usize = 0; row < rowCount; row++) store<i64>(block.at(row * 8), i64.MIN_VALUE, LEADS);
  for (let find = block.at(FINDS); find < findsEnd; find += FIND_BYTES) {
    const lead = block.at(load<usize>(find, 68) * 8);
    const held = load<i64>(lead, LEADS);
    const offer = (i64(load<i32>(find, 64)) << 32) | i64(find);
    store<i64>(lead, held ^ ((held ^ offer) & -i64(offer > held)), LEADS);
  }
  let end = block.at(TRIALS);
  for (let row: usize = 0; row < rowCount; row++) {
    const find = load<usize>(block.at(row * 8), LEADS);
    if (find === 0) continue;
    const slot = ctz(inline.always(slotsAbove(find, load<i32>(find, 64))));
    const unit = load<i32>(load<usize>(find, 72) + slot * 4);
    end = addTrial(end, row, unit, unit !== load<i32>(block.cells + row * 4));
    // So that `settleFinds` does not come back to it.
    store<i32>(find + slot * 4, i32.MIN_VALUE);
  }
  runTrials(block, end);
  updateReaches(block);
}

/** Tries every unit of the finds that is within reach, and empties the finds. */
export function settleFinds(block: Block): void {
  tryLeaders(block);
  const findsEnd = block.findsEnd;
  let end = block.at(TRIALS);
  for (let find = block.at(FINDS); find < findsEnd; find += FIND_BYTES) {
    const row = load<usize>(find, 68);
    let slots = inline.always(slotsAbove(find, load<i32>(block.at(row * 4), FLOORS)));
    // The first turn is taken even with nothing to add, which spares most finds a branch that cannot be foreseen.
    do {
      end = addTrial(end, row, load<i32>(load<usize>(find, 72) + (ctz(slots) & 15) * 4), slots !== 0);
      slots &= slots - 1;
    } while (slots);
    if (end < block.at(TRIALS + TRIALS_BYTES)) continue;
    runTrials(block, end);
    end = block.at(TRIALS);
  }
  runTrials(block, end);
  block.findsEnd = block.at(FINDS);
}
