const SLOT_BITS = 10;
const SLOTS: usize = 1 << SLOT_BITS;

/** The bytes of `findPalette`'s hash table: a 64-bit key for each slot, and then a 16-bit entry for each. */
export function paletteTableBytes(): usize {
  return SLOTS * 10;
}

/**
 * Writes one index a value to `output`, and after them the distinct doubles, compared by their bits. With `asSteps`
 * each value is first replaced by the step from the one before. Gives the number of distinct values, or 0 if there
 * are more than `limit` (at most 256) or the steps would not add up to the values exactly.
 */
export function findPalette(values: usize, length: i32, asSteps: bool, limit: i32, table: usize, output: usize): i32 {
  const entries = table + SLOTS * 8;
  const palette = output + usize(length);
  memory.fill(entries, 0, SLOTS * 2);
  let size = 0;
  let last: f64 = 0;
  for (let index: usize = 0; index < usize(length); index++) {
    let key = load<u64>(values + (index << 3));
    if (asSteps) {
      const value = reinterpret<f64>(key);
      const step = value - last;
      if (reinterpret<u64>(last + step) !== key || !isFinite(step)) return 0;
      key = reinterpret<u64>(step);
      last = value;
    }
    let slot = usize((u32(key ^ (key >> 32)) * 0x9e3779b1) >> (32 - SLOT_BITS));
    let entry = i32(load<u16>(entries + (slot << 1)));
    while (entry !== 0 && load<u64>(table + (slot << 3)) !== key) {
      slot = (slot + 1) & (SLOTS - 1);
      entry = load<u16>(entries + (slot << 1));
    }
    if (entry === 0) {
      if (size >= limit) return 0;
      store<u64>(palette + (usize(size) << 3), key);
      store<u64>(table + (slot << 3), key);
      entry = ++size;
      store<u16>(entries + (slot << 1), entry);
    }
    store<u8>(output + index, entry - 1);
  }
  return size;
}

/** Writes the values to `output` as singles, and says whether that loses nothing. A NaN stays a NaN. */
export function narrowExactly(values: usize, length: i32, output: usize): bool {
  for (let index: usize = 0; index < usize(length); index++) {
    const value = load<f64>(values + (index << 3));
    if (f64(f32(value)) !== value && !isNaN(value)) return false;
    store<f32>(output + (index << 2), f32(value));
  }
  return true;
}
