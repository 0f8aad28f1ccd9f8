// Each kernel here reads f32 `logits`, `classes` to a row, and divides them by a temperature.

function highestAt(row: usize, classes: i32, skipped: i32): i32 {
  let best = skipped === 0 ? 1 : 0;
  for (let index = best + 1; index < classes; index++) {
    if (index !== skipped && logitAt(row, index) > logitAt(row, best)) best = index;
  }
  return best;
}

function logitAt(row: usize, index: i32): f64 {
  return load<f32>(row + (usize(index) << 2));
}

/** ln Σ exp(logit / temperature) over the classes other than `skipped`. */
function logTotal(row: usize, classes: i32, temperature: f64, skipped: i32): f64 {
  const best = highestAt(row, classes, skipped);
  const highest = logitAt(row, best);
  let rest: f64 = 0;
  for (let index = 0; index < classes; index++) {
    if (index !== skipped && index !== best) rest += Math.exp((logitAt(row, index) - highest) / temperature);
  }
  return highest / temperature + Math.log1p(rest);
}

/** Writes ln(p / (1 - p)) of every class as f64. Unlike p, it does not round to a limit for sure rows. */
export function logOdds(logits: usize, rows: i32, classes: i32, temperature: f64, odds: usize): void {
  for (let row = 0; row < rows; row++, logits += usize(classes) << 2) {
    for (let index = 0; index < classes; index++, odds += 8) {
      store<f64>(odds, logitAt(logits, index) / temperature - logTotal(logits, classes, temperature, index));
    }
  }
}

/**
 * Gives the weighted cross entropy summed over rows, whose classes are read from `records` of `width` values. Also
 * counts each row in `confusion`: f64, true class by predicted class.
 */
export function scoreRows(
  logits: usize,
  rows: i32,
  classes: i32,
  temperature: f64,
  records: usize,
  width: i32,
  classWeights: usize,
  confusion: usize,
): f64 {
  let loss: f64 = 0;
  for (let row = 0; row < rows; row++, logits += usize(classes) << 2, records += usize(width) << 2) {
    const label = i32(load<f32>(records));
    const weight = load<f32>(classWeights + (usize(label) << 2));
    loss += weight * (logTotal(logits, classes, temperature, -1) - logitAt(logits, label) / temperature);
    const cell = confusion + (usize(label * classes + highestAt(logits, classes, -1)) << 3);
    store<f64>(cell, load<f64>(cell) + 1);
  }
  return loss;
}
