// The FFT of real f32 samples, with NumPy's rfft and irfft conventions. `size` is a power of two, 32 or more.
//
// The samples are read as size/2 complex points, which a radix-4 Stockham transform carries between two buffers,
// four points a vector, with no bit reversal. Real and imaginary parts are separate arrays.
//
//   samples            size floats
//   real, imaginary    size/2 + 1 floats each
//   work               size floats
//   table              5 size/4 floats, from `fillFftTable`

/** For each four butterflies, the cosines and sines of one, two and three turns; then the factors of `untangle`. */
export function fillFftTable(table: usize, size: i32): void {
  const step = (-2 * Math.PI) / f64(size);
  for (let index = 0; index < size >> 3; index++) {
    for (let turns = 1; turns <= 3; turns++) {
      storeTurn(twiddlesOf(table, index) + usize(turns - 1) * 32, step * f64(2 * index * turns));
    }
  }
  for (let index = 0; index < size >> 2; index++) {
    const entry = table + usize(3 * size + (index >> 2) * 32 + (index & 3) * 4);
    storeTurn(entry, step * f64(index + 1) - Math.PI / 2);
  }
}

function storeTurn(entry: usize, radians: f64): void {
  store<f32>(entry, f32(Math.cos(radians)));
  store<f32>(entry, f32(Math.sin(radians)), 16);
}

function twiddlesOf(table: usize, butterfly: i32): usize {
  return table + usize((butterfly >> 2) * 96 + (butterfly & 3) * 4);
}

function realOfProduct(real: v128, imaginary: v128, cosine: v128, sine: v128): v128 {
  return f32x4.sub(f32x4.mul(real, cosine), f32x4.mul(imaginary, sine));
}

function imaginaryOfProduct(real: v128, imaginary: v128, cosine: v128, sine: v128): v128 {
  return f32x4.add(f32x4.mul(real, sine), f32x4.mul(imaginary, cosine));
}

/** Stores four vectors as the columns of a 4 x 4 block. */
function storeTransposed(block: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  const lowLeft = v128.shuffle<f32>(first, second, 0, 4, 1, 5);
  const highLeft = v128.shuffle<f32>(first, second, 2, 6, 3, 7);
  const lowRight = v128.shuffle<f32>(third, fourth, 0, 4, 1, 5);
  const highRight = v128.shuffle<f32>(third, fourth, 2, 6, 3, 7);
  v128.store(block, v128.shuffle<f64>(lowLeft, lowRight, 0, 2));
  v128.store(block, v128.shuffle<f64>(lowLeft, lowRight, 1, 3), 16);
  v128.store(block, v128.shuffle<f64>(highLeft, highRight, 0, 2), 32);
  v128.store(block, v128.shuffle<f64>(highLeft, highRight, 1, 3), 48);
}

/** In the first pass each lane has a twiddle of its own. In later passes the lanes share one. */
function twiddle(entry: usize, first: bool): v128 {
  return first ? v128.load(entry) : v128.load32_splat(entry);
}

/** One radix-4 pass over `bytes` of points, in runs of `stride` bytes that share their twiddles. */
function radix4(re: usize, im: usize, toRe: usize, toIm: usize, table: usize, bytes: usize, stride: usize): void {
  const quarter = bytes >> 2;
  const first = stride === 4;
  for (let from: usize = 0; from < quarter; from += 16) {
    const run = from & ~(stride - 1);
    const turns = twiddlesOf(table, i32(run >> 2));
    const to = from + run * 3;
    const aRe = v128.load(re + from);
    const cRe = v128.load(re + from + quarter * 2);
    const bRe = v128.load(re + from + quarter);
    const dRe = v128.load(re + from + quarter * 3);
    const evenSumRe = f32x4.add(aRe, cRe);
    const evenStepRe = f32x4.sub(aRe, cRe);
    const oddSumRe = f32x4.add(bRe, dRe);
    const oddStepRe = f32x4.sub(bRe, dRe);
    const aIm = v128.load(im + from);
    const cIm = v128.load(im + from + quarter * 2);
    const bIm = v128.load(im + from + quarter);
    const dIm = v128.load(im + from + quarter * 3);
    const evenSumIm = f32x4.add(aIm, cIm);
    const evenStepIm = f32x4.sub(aIm, cIm);
    const oddSumIm = f32x4.add(bIm, dIm);
    const oddStepIm = f32x4.sub(bIm, dIm);

    const re0 = f32x4.add(evenSumRe, oddSumRe);
    const im0 = f32x4.add(evenSumIm, oddSumIm);
    let x = f32x4.add(evenStepRe, oddStepIm);
    let y = f32x4.sub(evenStepIm, oddStepRe);
    let cosine = twiddle(turns, first);
    let sine = twiddle(turns + 16, first);
    const re1 = realOfProduct(x, y, cosine, sine);
    const im1 = imaginaryOfProduct(x, y, cosine, sine);
    x = f32x4.sub(evenSumRe, oddSumRe);
    y = f32x4.sub(evenSumIm, oddSumIm);
    cosine = twiddle(turns + 32, first);
    sine = twiddle(turns + 48, first);
    const re2 = realOfProduct(x, y, cosine, sine);
    const im2 = imaginaryOfProduct(x, y, cosine, sine);
    x = f32x4.sub(evenStepRe, oddStepIm);
    y = f32x4.add(evenStepIm, oddStepRe);
    cosine = twiddle(turns + 64, first);
    sine = twiddle(turns + 80, first);
    const re3 = realOfProduct(x, y, cosine, sine);
    const im3 = imaginaryOfProduct(x, y, cosine, sine);

    if (first) {
      storeTransposed(toRe + to, re0, re1, re2, re3);
      storeTransposed(toIm + to, im0, im1, im2, im3);
    } else {
      v128.store(toRe + to, re0);
      v128.store(toIm + to, im0);
      v128.store(toRe + to + stride, re1);
      v128.store(toIm + to + stride, im1);
      v128.store(toRe + to + stride * 2, re2);
      v128.store(toIm + to + stride * 2, im2);
      v128.store(toRe + to + stride * 3, re3);
      v128.store(toIm + to + stride * 3, im3);
    }
  }
}

/** The last pass of an odd power of two, on one of the two parts. It needs no twiddles. */
function radix2(from: usize, to: usize, half: usize): void {
  for (let offset: usize = 0; offset < half; offset += 16) {
    const low = v128.load(from + offset);
    const high = v128.load(from + offset + half);
    v128.store(to + offset, f32x4.add(low, high));
    v128.store(to + offset + half, f32x4.sub(low, high));
  }
}

/** The forward transform of size/2 complex points, in place. The last pass may write where it reads. */
function complexFft(real: usize, imaginary: usize, work: usize, table: usize, size: i32): void {
  const bytes = usize(size) << 1;
  let re = real;
  let im = imaginary;
  let stride: usize = 4;
  for (; stride * 4 <= bytes; stride <<= 2) {
    const home = re !== real || stride * 4 === bytes;
    const toRe = home ? real : work;
    const toIm = home ? imaginary : work + bytes;
    radix4(re, im, toRe, toIm, table, bytes, stride);
    re = toRe;
    im = toIm;
  }
  if (stride === bytes) return;
  radix2(re, real, stride);
  radix2(im, imaginary, stride);
}

function reversed(vector: v128): v128 {
  return v128.shuffle<f32>(vector, vector, 3, 2, 1, 0);
}

/** Turns the transform of the paired samples into that of the real ones (`direction` 1), or back (-1), and scales it. */
function untangle(real: usize, imaginary: usize, table: usize, size: i32, direction: f32, scale: f32): void {
  const half = f32x4.splat(scale / 2);
  const signedHalf = f32x4.splat((direction * scale) / 2);
  for (let offset: usize = 0; offset < usize(size); offset += 16) {
    const low = offset + 4;
    const high = (usize(size) << 1) - offset - 16;
    const lowRe = v128.load(real + low);
    const lowIm = v128.load(imaginary + low);
    const highRe = reversed(v128.load(real + high));
    const highIm = reversed(v128.load(imaginary + high));
    const evenRe = f32x4.mul(half, f32x4.add(lowRe, highRe));
    const evenIm = f32x4.mul(half, f32x4.sub(lowIm, highIm));
    const stepRe = f32x4.sub(lowRe, highRe);
    const stepIm = f32x4.add(lowIm, highIm);
    const entry = table + usize(3 * size) + offset * 2;
    const cosine = f32x4.mul(half, v128.load(entry));
    const sine = f32x4.mul(signedHalf, v128.load(entry, 16));
    const oddRe = realOfProduct(stepRe, stepIm, cosine, sine);
    const oddIm = imaginaryOfProduct(stepRe, stepIm, cosine, sine);
    v128.store(real + low, f32x4.add(evenRe, oddRe));
    v128.store(imaginary + low, f32x4.add(evenIm, oddIm));
    v128.store(real + high, reversed(f32x4.sub(evenRe, oddRe)));
    v128.store(imaginary + high, reversed(f32x4.sub(oddIm, evenIm)));
  }
}

/** `work` may be `samples` itself, which is then overwritten. */
export function realFft(samples: usize, real: usize, imaginary: usize, work: usize, table: usize, size: i32): void {
  const last = usize(size) << 1;
  for (let offset: usize = 0; offset < last; offset += 16) {
    const low = v128.load(samples + offset * 2);
    const high = v128.load(samples + offset * 2, 16);
    v128.store(real + offset, v128.shuffle<f32>(low, high, 0, 2, 4, 6));
    v128.store(imaginary + offset, v128.shuffle<f32>(low, high, 1, 3, 5, 7));
  }
  complexFft(real, imaginary, work, table, size);
  untangle(real, imaginary, table, size, 1, 1);
  const even = load<f32>(real);
  const odd = load<f32>(imaginary);
  store<f32>(real, even + odd);
  store<f32>(real + last, even - odd);
  store<f32>(imaginary, 0);
  store<f32>(imaginary + last, 0);
}

/** Overwrites `real` and `imaginary`, and uses `samples` as its work space. */
export function inverseRealFft(real: usize, imaginary: usize, samples: usize, table: usize, size: i32): void {
  const last = usize(size) << 1;
  const level = load<f32>(real);
  const nyquist = load<f32>(real + last);
  store<f32>(real, (level + nyquist) / f32(size));
  store<f32>(imaginary, (level - nyquist) / f32(size));
  untangle(real, imaginary, table, size, -1, 2 / f32(size));
  // Swapping the two parts turns the forward transform into the inverse.
  complexFft(imaginary, real, samples, table, size);
  for (let offset: usize = 0; offset < last; offset += 16) {
    const even = v128.load(real + offset);
    const odd = v128.load(imaginary + offset);
    v128.store(samples + offset * 2, v128.shuffle<f32>(even, odd, 0, 4, 1, 5));
    v128.store(samples + offset * 2, v128.shuffle<f32>(even, odd, 2, 6, 3, 7), 16);
  }
}
