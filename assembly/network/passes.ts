import { bitsAt } from "../math/random";
import { adamStep } from "./adam";
import { addGradient, combineLines, GATED, LINEAR, RECTIFIED } from "./dense";
import { BLOCK_ROWS, fillLine, LINE_BYTES, layerBytes, layerCount, levelBytes, unitsAt, widthOf } from "./layout";
import { crossEntropy } from "./loss";
import { transposeTile } from "./transpose";
import { backThroughLastHidden, twoClassWorkBytes } from "./two-classes";

/** The size of `levels`, with the working room that follows the last. */
export function levelsBytes(shape: usize): usize {
  const layers = layerCount(shape);
  let bytes = layers > 1 ? twoClassWorkBytes(unitsAt(shape, layers - 2), unitsAt(shape, layers - 1)) : 0;
  for (let level = 0; level <= layers; level++) bytes += levelBytes(unitsAt(shape, level));
  return bytes;
}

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
      transposeTile(first + column, second + column, third + column, fourth + column, target, LINE_BYTES);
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
    const stride = usize(widthOf(inputs)) << 2;
    combineLines(weights, stride, 4, level, inputs + 1, next + LINE_BYTES, units, rows, finish);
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
  const twoClasses = unitsAt(shape, layers) === 2;
  const logitErrors = level + LINE_BYTES;
  const work = level + levelBytes(unitsAt(shape, layers));
  weights += bytes;
  for (let layer = layers - 1; layer >= 0; layer--) {
    const inputs = unitsAt(shape, layer);
    const units = unitsAt(shape, layer + 1);
    const lines = level + LINE_BYTES;
    const nextWeights = weights;
    level -= levelBytes(inputs);
    weights -= layerBytes(inputs, units);
    const gradient = weights + bytes;
    if (twoClasses && layer === layers - 2) {
      backThroughLastHidden(level, inputs, lines, units, logitErrors, weights, nextWeights, gradient, layer > 0, work);
      continue;
    }
    addGradient(lines, units, level, inputs, gradient);
    if (layer === 0 || (twoClasses && layer === layers - 1)) continue;
    const stride = usize(widthOf(inputs)) << 2;
    combineLines(weights + 4, 4, stride, lines, units, level + LINE_BYTES, inputs, BLOCK_ROWS, GATED);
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
