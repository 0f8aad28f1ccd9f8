/** Packs `count` big-endian 4-byte values that lie `stride` bytes apart into native order at `target`. */
export function gatherSwapped32(source: usize, stride: usize, count: usize, target: usize): void {
  const end = target + 4 * count;
  for (; target + 16 <= end; target += 16, source += 4 * stride) {
    let lanes = v128.load32_zero(source);
    lanes = v128.load32_lane(source + stride, lanes, 1);
    lanes = v128.load32_lane(source + 2 * stride, lanes, 2);
    lanes = v128.load32_lane(source + 3 * stride, lanes, 3);
    v128.store(target, i8x16.shuffle(lanes, lanes, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12));
  }
  for (; target < end; target += 4, source += stride) store<u32>(target, bswap<u32>(load<u32>(source)));
}

/** The same for 8-byte values. */
export function gatherSwapped64(source: usize, stride: usize, count: usize, target: usize): void {
  const end = target + 8 * count;
  for (; target + 16 <= end; target += 16, source += 2 * stride) {
    const lanes = v128.load64_lane(source + stride, v128.load64_zero(source), 1);
    v128.store(target, i8x16.shuffle(lanes, lanes, 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8));
  }
  if (target < end) store<u64>(target, bswap<u64>(load<u64>(source)));
}
