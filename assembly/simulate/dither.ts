import { at, put, skip } from "../math/arrays";

/** Samples in the shorter dither period. */
const SAMPLES_A_CYCLE: f64 = 16;
const MOST_SAMPLES: f64 = 64;

/** From -1 to 1 and back, once a cycle. */
function triangle(cycles: f64): f64 {
  return 4 * abs(cycles - floor(cycles) - 0.5) - 1;
}

/**
 * Multiplies `brightness` by the share of the source that stays on live pixels. The pointing follows two triangle
 * waves, mixed by `weight`, across a dead strip from `edge` to `edge + strip`. Lengths are in dither amplitudes, and
 * `blur` is the size of the source. `bins` is as in profile.ts.
 */
export function applyDither(
  brightness: usize,
  bins: usize,
  count: i32,
  shortPeriod: f64,
  longPeriod: f64,
  start: f64,
  weight: f64,
  edge: f64,
  strip: f64,
  blur: f64,
  depth: f64,
): void {
  for (let bin = 0; bin < count; bin++) {
    const width = at(skip(bins, count), bin);
    const samples = min(MOST_SAMPLES, ceil((SAMPLES_A_CYCLE * width) / shortPeriod));
    let lost: f64 = 0;
    for (let sample: f64 = 0.5; sample < samples; sample++) {
      const time = start + at(bins, bin) + width * (sample / samples - 0.5);
      const place = weight * triangle(time / shortPeriod) + (1 - weight) * triangle(time / longPeriod) - edge;
      lost += min(1, max(0, 0.5 + place / blur)) - min(1, max(0, 0.5 + (place - strip) / blur));
    }
    put(brightness, bin, at(brightness, bin) * (1 - (depth * lost) / samples));
  }
}
