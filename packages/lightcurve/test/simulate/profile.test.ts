import { simulateHeap } from "@flarescope/wasm/simulate";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Signal } from "../../src/simulate/signal.ts";

const BINS = 80;
const between = (min, max) => fc.double({ min, max, noNaN: true });

function evenBins(seconds) {
  const width = new Float64Array(BINS).fill(seconds);
  return { time: width.map((_, bin) => (bin + 0.5) * seconds), width, exposure: width.map((full) => 0.9 * full) };
}

/** The mean of a function over each bin, by a fine sum. */
function binned({ time, width }, signal) {
  return time.map((centre, bin) => {
    let total = 0;
    for (let step = 0.5; step < 400; step++) total += signal(centre + width[bin] * (step / 400 - 0.5));
    return total / 400;
  });
}

function run(bins, work) {
  const heap = simulateHeap();
  return heap.scope(() => {
    const signal = new Signal(bins, 0.02, 0.005);
    return { result: work(signal), values: heap.f64(signal.values, BINS).slice() };
  });
}

const largestGap = (one, other) => Math.max(...one.map((value, bin) => Math.abs(value - other[bin])));

test("a pulse is its profile averaged over each bin, and its sigma is its likelihood ratio", () => {
  const pulses = fc.record({
    peakSeconds: between(5000, 20_000),
    amplitude: between(0.5, 50),
    fwhmSeconds: between(200, 6000),
    decayOverRise: between(1, 4),
    risePower: between(1, 3),
    decayPower: between(1, 3),
  });
  const bins = evenBins(300);
  const property = fc.property(pulses, (pulse) => {
    const { peakSeconds, amplitude, fwhmSeconds, decayOverRise, risePower, decayPower } = pulse;
    const rise = fwhmSeconds / (1 + decayOverRise);
    const expected = binned(bins, (time) => {
      const offset = time - peakSeconds;
      return (
        amplitude * 2 ** -(offset < 0 ? (-offset / rise) ** risePower : (offset / rise / decayOverRise) ** decayPower)
      );
    });
    const { result, values } = run(bins, (signal) => signal.addPulse(pulse));
    assert.ok(largestGap(values, expected) < 0.08 * amplitude);
    const terms = expected.map((added) => (0.025 + 0.02 * added) * Math.log(1 + 0.8 * added) - 0.02 * added);
    const sigma = Math.sqrt(2 * 270 * terms.reduce((total, term) => total + term));
    assert.ok(Math.abs(result.sigma / sigma - 1) < 0.05, `${result.sigma} against ${sigma}`);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a pulse whose foot alone is observed has no significance", () => {
  const pulse = { peakSeconds: -2000, amplitude: 1000, fwhmSeconds: 2000 };
  const { result, values } = run(evenBins(100), (signal) => signal.addPulse(pulse));
  assert.ok(values[0] > 10);
  assert.is(result.sigma, 0);
});

test("a wave is averaged over each bin", () => {
  const bins = evenBins(300);
  const { values } = run(bins, (signal) => signal.addWave(700, 0.2, 0.5));
  const expected = binned(bins, (time) => 0.5 * Math.sin(2 * Math.PI * (time / 700 + 0.2)));
  assert.ok(largestGap(values, expected) < 1e-4);
});

test("dither takes the share of each bin that the source spends past the edge", () => {
  const bins = evenBins(250);
  const { values } = run(bins, (signal) => {
    const heap = simulateHeap();
    heap.f64(signal.values, BINS).fill(1);
    heap.kernels.applyDither(signal.values, signal.bins, BINS, 707, 1000, 0, 0.3, 0.1, 4, 0.5, 0.8);
  });
  const triangle = (cycles) => (2 / Math.PI) * Math.asin(Math.cos(2 * Math.PI * cycles));
  const expected = binned(bins, (time) => {
    const place = 0.3 * triangle(time / 707) + 0.7 * triangle(time / 1000) - 0.1;
    return 1 - 0.8 * Math.min(1, Math.max(0, 0.5 + place / 0.5));
  });
  assert.ok(largestGap(values, expected) < 0.02);
});

test.run();
