// With two classes, the errors of the logits are e and -e. The error of a unit of the last hidden layer is then
// e[row] x gain[unit] where that unit is active, and 0 elsewhere. Both products of that layer's backward pass become
// sums gated by its activity, which take a third of the time.
import { gate } from "./dense";
import { addGatedSums, TABLE_BYTES } from "./gated-sums";
import { BLOCK_ROWS, LINE_BYTES, widthOf } from "./layout";
import { transpose } from "./transpose";

function wholeBlocks(units: i32): usize {
  return usize((units + BLOCK_ROWS - 1) & -BLOCK_ROWS);
}

/** Room for the gains, a level laid out row by row, a level or square of lines, and the table with its masks. */
export function twoClassWorkBytes(inputs: i32, units: i32): usize {
  return 8 * wholeBlocks(units) + usize(2 * widthOf(inputs) + BLOCK_ROWS) * LINE_BYTES + TABLE_BYTES;
}

/**
 * The backward pass of the last hidden layer, from the two lines of `logitErrors`. `level` holds its inputs and
 * `hidden` the lines of its units; the weights of the logits follow its own. If `goesOn`, the errors of the inputs
 * take the place of their values.
 */
export function backThroughLastHidden(
  level: usize,
  inputs: i32,
  hidden: usize,
  units: i32,
  logitErrors: usize,
  weights: usize,
  logitWeights: usize,
  gradient: usize,
  goesOn: bool,
  work: usize,
): void {
  const width = widthOf(inputs);
  const gains = work;
  const rows = gains + 4 * wholeBlocks(units);
  const gates = rows + usize(width) * LINE_BYTES;
  const tables = gates + usize(max(width, BLOCK_ROWS)) * LINE_BYTES;
  const otherLogit = logitWeights + (usize(widthOf(units)) << 2);
  for (let unit: usize = 0; unit < usize(units) << 2; unit += 16) {
    v128.store(gains + unit, f32x4.sub(v128.load(logitWeights + unit, 4), v128.load(otherLogit + unit, 4)));
  }
  for (let unit = gains + (usize(units) << 2); unit < rows; unit += 4) store<f32>(unit, 0);

  transpose(level, width, BLOCK_ROWS, rows);
  addGatedSums(hidden, units, gains, rows, BLOCK_ROWS, logitErrors, width, gradient, tables);
  if (!goesOn) return;

  memory.fill(rows, 0, gates - rows);
  for (let unit = 0; unit < units; unit += BLOCK_ROWS) {
    transpose(hidden + usize(unit) * LINE_BYTES, BLOCK_ROWS, BLOCK_ROWS, gates);
    const terms = weights + (usize(unit * width) << 2);
    const count = min(BLOCK_ROWS, units - unit);
    addGatedSums(gates, BLOCK_ROWS, logitErrors, terms, count, gains + (usize(unit) << 2), width, rows, tables);
  }
  transpose(rows, BLOCK_ROWS, width, gates);
  for (let at = LINE_BYTES; at < usize(inputs + 1) * LINE_BYTES; at += 16) {
    v128.store(level + at, gate(v128.load(gates + at), v128.load(level + at)));
  }
}
