const pool = new Float64Array(1 << 15);
let used = pool.length;

/**
 * An array of one value, for use while one file is read. A new array costs more than filling a short one, so inside `withScratch` they
 * are cut from memory that the next file reuses. `createLightCurve` copies what it keeps.
 */
export function scratch(length: number, value = 0): Float64Array {
  if (used + length > pool.length) return value === 0 ? new Float64Array(length) : new Float64Array(length).fill(value);
  used += length;
  return pool.subarray(used - length, used).fill(value);
}

export function withScratch<Result>(work: () => Result): Result {
  used = 0;
  try {
    return work();
  } finally {
    used = pool.length;
  }
}
