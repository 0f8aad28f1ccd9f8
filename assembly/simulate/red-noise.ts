// Gaussian noise with a power-law spectrum (Timmer and Koenig 1995).
import { at, dot, put, sum } from "../math/arrays";
import { inverseRealFft } from "../math/fft";
import { uniformAt } from "../math/random";

/**
 * Fills `series`, `size` f32 values that wrap round, with noise whose harmonic k, up to `harmonics`, has a mean power
 * of (k^2 + bend^2)^(-slope/2). `work` holds size + 8 floats.
 */
export function synthesise(
  key: f64,
  series: usize,
  size: i32,
  harmonics: i32,
  slope: f64,
  bend: f64,
  work: usize,
  table: usize,
): void {
  const imaginary = work + (usize(size) << 1) + 16;
  memory.fill(work, 0, (usize(size) << 2) + 32);
  for (let harmonic = 1; harmonic <= harmonics; harmonic++) {
    const power = Math.exp((-slope / 2) * Math.log((f64(harmonic) * f64(harmonic) + bend * bend) / (1 + bend * bend)));
    // Two independent normal parts, in polar form.
    const amplitude = f32(Math.sqrt(-power * Math.log(uniformAt(key, 2 * harmonic))));
    const phase = f32(2 * Math.PI * uniformAt(key, 2 * harmonic + 1));
    store<f32>(work + (usize(harmonic) << 2), amplitude * Mathf.cos(phase));
    store<f32>(imaginary + (usize(harmonic) << 2), amplitude * Mathf.sin(phase));
  }
  inverseRealFft(work, imaginary, series, table, size);
}

/** Replaces each time by the series at the place (time - start) / step, interpolated linearly. */
export function sampleSeries(series: usize, size: i32, times: usize, count: i32, start: f64, step: f64): void {
  for (let index = 0; index < count; index++) {
    const place = (at(times, index) - start) / step;
    const point = i32(place);
    const before = f64(load<f32>(series + (usize(point & (size - 1)) << 2)));
    const after = f64(load<f32>(series + (usize((point + 1) & (size - 1)) << 2)));
    put(times, index, before + (place - f64(point)) * (after - before));
  }
}

/** Shifts and scales to a mean of 0 and a standard deviation of 1. Equal values become 0. */
export function standardise(values: usize, count: i32): void {
  const mean = sum(values, count) / f64(count);
  for (let index = 0; index < count; index++) put(values, index, at(values, index) - mean);
  const deviation = Math.sqrt(dot(values, values, count) / f64(count));
  if (deviation > 0) for (let index = 0; index < count; index++) put(values, index, at(values, index) / deviation);
}

/** Replaces each value x by exp(deviation x), scaled to a mean of 1. */
export function exponentiate(values: usize, count: i32, deviation: f64): void {
  for (let index = 0; index < count; index++) put(values, index, Math.exp(deviation * at(values, index)));
  const scale = f64(count) / sum(values, count);
  for (let index = 0; index < count; index++) put(values, index, scale * at(values, index));
}
