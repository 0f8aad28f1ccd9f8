/** Writes the four vectors at four addresses as the columns of four vectors `stride` bytes apart. */
export function transposeTile(
  first: usize,
  second: usize,
  third: usize,
  fourth: usize,
  target: usize,
  stride: usize,
): void {
  const row0 = v128.load(first);
  const row1 = v128.load(second);
  const row2 = v128.load(third);
  const row3 = v128.load(fourth);
  const upperLeft = f32x4.shuffle(row0, row1, 0, 4, 1, 5);
  const upperRight = f32x4.shuffle(row0, row1, 2, 6, 3, 7);
  const lowerLeft = f32x4.shuffle(row2, row3, 0, 4, 1, 5);
  const lowerRight = f32x4.shuffle(row2, row3, 2, 6, 3, 7);
  v128.store(target, i64x2.shuffle(upperLeft, lowerLeft, 0, 2));
  v128.store(target + stride, i64x2.shuffle(upperLeft, lowerLeft, 1, 3));
  v128.store(target + 2 * stride, i64x2.shuffle(upperRight, lowerRight, 0, 2));
  v128.store(target + 3 * stride, i64x2.shuffle(upperRight, lowerRight, 1, 3));
}

/** Transposes an f32 matrix whose sides are multiples of 4. */
export function transpose(source: usize, rows: i32, columns: i32, target: usize): void {
  const sourceStride = usize(columns) << 2;
  const targetStride = usize(rows) << 2;
  for (let row: usize = 0; row < targetStride; row += 16, source += 3 * sourceStride) {
    for (let tile = target + row, end = source + sourceStride; source !== end; source += 16, tile += 4 * targetStride) {
      transposeTile(
        source,
        source + sourceStride,
        source + 2 * sourceStride,
        source + 3 * sourceStride,
        tile,
        targetStride,
      );
    }
  }
}
