import type { Random } from "@flarescope/core";
import { FlarescopeError } from "@flarescope/wasm";
import { simulateHeap } from "@flarescope/wasm/simulate";
import { fftSize, fftTable } from "../fft.ts";

export interface RedNoiseOptions {
  /** Power falls as frequency to the minus this. */
  readonly slope: number;
  /** The spectrum is flat on time scales longer than this many seconds. Default: it never flattens. */
  readonly bendSeconds?: number;
  /** The most independent points across the span. Faster variations are left out. Default 1024. */
  readonly resolution?: number;
}

/** With this many points for each sample, interpolation takes under 3% of the power at any frequency. */
const OVERSAMPLING = 8;

interface Spectrum {
  readonly size: number;
  readonly harmonics: number;
  readonly slope: number;
  /** The harmonic below which the spectrum is flat. */
  readonly bend: number;
}

/** One realisation, read at `times` on a grid of `step` from the first, and standardised. */
function sampleNoise(random: Random, spectrum: Spectrum, times: Float64Array, step: number): Float64Array {
  const { size, harmonics, slope, bend } = spectrum;
  if (!Number.isFinite(slope + bend)) {
    throw new FlarescopeError("invalid-option", "red noise needs a finite slope, and a bend above 0 seconds.");
  }
  const heap = simulateHeap();
  return heap.scope(() => {
    const series = heap.reserve(4 * size);
    const values = heap.put(times);
    const work = heap.reserve(4 * (size + 8));
    heap.kernels.synthesise(random.key, series, size, harmonics, slope, bend, work, heap.put(fftTable(size)));
    heap.kernels.sampleSeries(series, size, values, times.length, times[0], step);
    heap.kernels.standardise(values, times.length);
    return heap.f64(values, times.length).slice();
  });
}

/**
 * Evenly spaced Gaussian noise whose power falls as frequency^-slope (Timmer & König 1995), with a mean of 0 and a
 * standard deviation of 1. It wraps round, as in that paper, at any length. One stream always gives the same noise.
 */
export function timmerKoenig(random: Random, length: number, slope: number): Float64Array {
  const size = fftSize(length) === length ? length : fftSize(OVERSAMPLING * length);
  const times = new Float64Array(length);
  for (let index = 0; index < length; index++) times[index] = index;
  return sampleNoise(random, { size, harmonics: length >> 1, slope, bend: 0 }, times, length / size);
}

/**
 * Timmer-König noise on a curve's own bins, gaps and all, with a mean of 0 and a standard deviation of 1 over them. It
 * is cut from a series at least twice as long, so slower variations leak in as they do on the sky.
 */
export function redNoise(
  random: Random,
  { time, width }: { readonly time: Float64Array; readonly width: Float64Array },
  { slope, bendSeconds = Number.POSITIVE_INFINITY, resolution = 1024 }: RedNoiseOptions,
): Float64Array {
  const span = time[time.length - 1] - time[0];
  const step = Math.max(width[width.length >> 1], span / resolution);
  const size = fftSize(Math.floor((2 * span) / step));
  return sampleNoise(random, { size, harmonics: size / 2, slope, bend: (size * step) / bendSeconds }, time, step);
}

/** exp(deviation x noise), scaled to a mean of 1: red noise that stays positive, as accreting sources do. */
export function logNormal(noise: Float64Array, deviation: number): Float64Array {
  const heap = simulateHeap();
  return heap.scope(() => {
    const values = heap.put(noise);
    heap.kernels.exponentiate(values, noise.length, deviation);
    return heap.f64(values, noise.length).slice();
  });
}

/** A Poisson count for each mean. A mean of 0 or less gives 0. One stream always gives the same counts. */
export function poissonCounts(random: Random, means: Float64Array): Float64Array {
  const heap = simulateHeap();
  return heap.scope(() => {
    const counts = heap.put(means);
    heap.kernels.drawCounts(random.key, counts, means.length);
    return heap.f64(counts, means.length).slice();
  });
}
