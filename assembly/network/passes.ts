import { bitsAt } from "../math/random";
import { adamStep } from "./adam";
import { addGradient, combineLines, GATED, LINEAR, RECTIFIED } from "./dense";
import { BLOCK_ROWS, fillLine, LINE_BYTES, layerBytes, layerCount, levelBytes, unitsAt, widthOf } from "./layout";
import { crossEntropy } from "./loss";

/** Fills `order` with the i32 numbers 0 to `count - 1`, shuffled by the stream `key`. */
export function shuffle(order: usize, count: i32, key: f64): void {
  for (let index = 0; index < count; index++) {
    const other = order + (usize(((bitsAt(key, index) >> 32) * u64(index + 1)) >> 32) << 2);
    store<i32>(order + (usize(index) << 2), load<i32>(other));
    store<i32>(other, index);
  }
}

/** The record for one lane. Lanes past the end of a short block repeat its last row. */
function recordAt(records: usize, stride: usize, order: usize, lane: i32, rows: i32): usize {
  const row = min(lane, rows - 1);
  return records + stride * usize(order ? load<i32>(order + (usize(row) << 2)) : row);
}

/**
 * Transposes up to 32 records into the first level: those listed in `order`, or without it the first ones. Their
 * classes go to the line `labels`, which holds -1 in unused lanes.
 */
export function loadBlock(records: usize, inputs: i32, order: usize, rows: i32, level: usize, labels: usize): void {
  const stride = usize(widthOf(inputs)) << 2;
  // Shuffled records miss the cache. This short loop has all of them on their way at once.
  for (let lane = 0; lane < BLOCK_ROWS; lane++) {
    store<f32>(labels + (usize(lane) << 2), lane < rows ? load<f32>(recordAt(records, stride, order, lane, rows)) : -1);
  }
  for (let lane = 0; lane < BLOCK_ROWS; lane += 4) {
    const first = recordAt(records, stride, order, lane, rows);
    const second = recordAt(records, stride, order, lane + 1, rows);
    const third = recordAt(records, stride, order, lane + 2, rows);
    const fourth = recordAt(records, stride, order, lane + 3, rows);
    let target = level + (usize(lane) << 2);
    for (let column: usize = 0; column < stride; column += 16, target += LINE_BYTES << 2) {
      const row0 = v128.load(first + column);
      const row1 = v128.load(second + column);
      const row2 = v128.load(third + column);
      const row3 = v128.load(fourth + column);
      const upperLeft = f32x4.shuffle(row0, row1, 0, 4, 1, 5);
      const upperRight = f32x4.shuffle(row0, row1, 2, 6, 3, 7);
      const lowerLeft = f32x4.shuffle(row2, row3, 0, 4, 1, 5);
      const lowerRight = f32x4.shuffle(row2, row3, 2, 6, 3, 7);
      v128.store(target, i64x2.shuffle(upperLeft, lowerLeft, 0, 2));
      v128.store(target, i64x2.shuffle(upperLeft, lowerLeft, 1, 3), 128);
      v128.store(target, i64x2.shuffle(upperRight, lowerRight, 0, 2), 256);
      v128.store(target, i64x2.shuffle(upperRight, lowerRight, 1, 3), 384);
    }
  }
  fillLine(level, 1);
}

/** Works out every level from the first, for at least `rows` lanes. Gives the address of the last. */
function forward(shape: usize, weights: usize, level: usize, rows: i32): usize {
  const layers = layerCount(shape);
  for (let layer = 0; layer < layers; layer++) {
    const inputs = unitsAt(shape, layer);
    const units = unitsAt(shape, layer + 1);
    const next = level + levelBytes(inputs);
    const finish = layer === layers - 1 ? LINEAR : RECTIFIED;
    combineLines(weights, usize(widthOf(inputs)) << 2, 4, level, inputs + 1, next + LINE_BYTES, units, rows, finish);
    weights += layerBytes(inputs, units);
    level = next;
  }
  return level;
}

/**
 * Adds the gradient of the summed loss of up to 32 records to the array that follows the `bytes` of `weights`, and
 * gives that loss. On the way back each level's errors take the place of its values.
 */
export function backpropagate(
  shape: usize,
  weights: usize,
  bytes: usize,
  levels: usize,
  labels: usize,
  classWeights: usize,
): f32 {
  const layers = layerCount(shape);
  let level = forward(shape, weights, levels, BLOCK_ROWS);
  const loss = crossEntropy(level + LINE_BYTES, unitsAt(shape, layers), labels, classWeights);
  weights += bytes;
  for (let layer = layers - 1; layer >= 0; layer--) {
    const inputs = unitsAt(shape, layer);
    const units = unitsAt(shape, layer + 1);
    const errors = level + LINE_BYTES;
    level -= levelBytes(inputs);
    weights -= layerBytes(inputs, units);
    addGradient(errors, units, level, inputs, weights + bytes);
    const stride = usize(widthOf(inputs)) << 2;
    if (layer > 0) combineLines(weights + 4, 4, stride, errors, units, level + LINE_BYTES, inputs, BLOCK_ROWS, GATED);
  }
  return loss;
}

/** Takes a step of Adam for each `batch` of the `count` records listed in `order`, and gives their summed loss. */
export function trainRows(
  shape: usize,
  state: usize,
  bytes: usize,
  levels: usize,
  labels: usize,
  classWeights: usize,
  records: usize,
  order: usize,
  count: i32,
  batch: i32,
  learningRate: f64,
  stepsTaken: f64,
): f64 {
  let loss: f64 = 0;
  for (let start = 0; start < count; start += batch) {
    const end = min(start + batch, count);
    for (let row = start; row < end; row += BLOCK_ROWS) {
      loadBlock(records, unitsAt(shape, 0), order + (usize(row) << 2), min(BLOCK_ROWS, end - row), levels, labels);
      loss += backpropagate(shape, state, bytes, levels, labels, classWeights);
    }
    adamStep(state, bytes, end - start, learningRate, ++stepsTaken);
  }
  return loss;
}

/** Adds `share` of each record's logits to `logits`: f32, a row after a row. */
export function addLogits(
  shape: usize,
  weights: usize,
  levels: usize,
  labels: usize,
  records: usize,
  count: i32,
  share: f32,
  logits: usize,
): void {
  const inputs = unitsAt(shape, 0);
  const classes = unitsAt(shape, layerCount(shape));
  for (let start = 0; start < count; start += BLOCK_ROWS) {
    const rows = min(BLOCK_ROWS, count - start);
    loadBlock(records + usize(start) * (usize(widthOf(inputs)) << 2), inputs, 0, rows, levels, labels);
    const level = forward(shape, weights, levels, rows);
    for (let row = 0; row < rows; row++) {
      for (let line = 1; line <= classes; line++, logits += 4) {
        const logit = load<f32>(level + usize(line) * LINE_BYTES + (usize(row) << 2));
        store<f32>(logits, load<f32>(logits) + share * logit);
      }
    }
  }
}
