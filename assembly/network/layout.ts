// A network works on blocks of 32 rows at a time, one row to a vector lane.
//
// shape     i32: the number of dense layers, then the number of units at each level from inputs to classes.
// records   f32, `widthOf(inputs)` to a row: its class, its inputs, then zeros.
// weights   f32, layer after layer. A unit's line is its bias, a weight for each input, then zeros up to
//           `widthOf(inputs)`. An odd number of units is followed by one line of zeros.
// levels    f32, level after level, in lines of 32 lanes: a line of ones for the biases to multiply, then a line for
//           each unit, then lines of zeros.
//
// Padding needs no special case: its weights, values and gradients all start at zero and stay there.

export const BLOCK_ROWS: i32 = 32;
export const LINE_BYTES: usize = 128;

/** The number of values in a record or a line of weights that serves this many inputs. */
export function widthOf(inputs: i32): i32 {
  return (inputs + 8) & ~7;
}

export function layerCount(shape: usize): i32 {
  return load<i32>(shape);
}

export function unitsAt(shape: usize, level: i32): i32 {
  return load<i32>(shape + (usize(level) << 2), 4);
}

export function layerBytes(inputs: i32, units: i32): usize {
  return usize(widthOf(inputs) * ((units + 1) & ~1)) << 2;
}

export function levelBytes(units: i32): usize {
  return usize(widthOf(units) + 1) * LINE_BYTES;
}

export function fillLine(line: usize, value: f32): void {
  for (let lane: usize = 0; lane < LINE_BYTES; lane += 16) v128.store(line + lane, f32x4.splat(value));
}

/** Readies `levels` for use. */
export function clearLevels(shape: usize, levels: usize): void {
  for (let level = 0; level <= layerCount(shape); level++) {
    const bytes = levelBytes(unitsAt(shape, level));
    memory.fill(levels, 0, bytes);
    fillLine(levels, 1);
    levels += bytes;
  }
}
