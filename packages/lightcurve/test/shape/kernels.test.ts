import { Random } from "@flarescope/core";
import { curveHeap } from "@flarescope/wasm/curve";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { fftSize, fftTable } from "../../src/fft.ts";
import { createLightCurve, noiseModel, poissonCounts } from "../../src/index.ts";
import { putGrid, scatterOf } from "../../src/shape/grid.ts";

const SECONDS = 1000;
const total = (values) => values.reduce((sum, value) => sum + value, 0);
const close = (found, expected, share) =>
  assert.ok(Math.abs(found - expected) <= share * (1 + Math.abs(expected)), `${found} against ${expected}`);

/** Runs a check on bumpy counts, one bin a cell. */
function forCounts(check) {
  const property = fc.property(fc.integer({ min: 20, max: 120 }), fc.nat(), (bins, seed) => {
    const random = new Random(seed);
    const level = random.logUniform(1, 30);
    const means = new Float64Array(bins).map((_, bin) => level * (1 + 3 * Math.sin(bin / 5 + seed) ** 8));
    const counts = [...poissonCounts(random, means)];
    const curve = createLightCurve({ time: counts.map((_, bin) => bin * SECONDS), counts });
    curveHeap().scope(() => check(counts, putGrid(noiseModel(curve)), curveHeap()));
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
}

function plainBestGain(counts, mean, sign, penalty) {
  const best = [0];
  for (let end = 1; end <= counts.length; end++) {
    best[end] = best[end - 1];
    const longest = end === counts.length ? end : Math.min(end, 6 * (end & -end));
    for (const length of [1, 2, 3, 4, 6, 9, 13, 19, 28, 42, 63, 94].filter((length) => length <= longest)) {
      const [seen, expected] = [total(counts.slice(end - length, end)), mean * length];
      const deviance = 2 * ((seen && seen * Math.log(seen / expected)) - seen + expected);
      if (sign * (seen - expected) > 0) best[end] = Math.max(best[end], best[end - length] + deviance - penalty);
    }
  }
  return best.at(-1);
}

test("the pruned search finds the boxes of the full one, for peaks and dips", () => {
  forCounts((counts, { pointer, cells, level }, heap) => {
    for (const sign of [1, -1]) {
      const gain = heap.kernels.findBoxes(
        pointer,
        level,
        sign,
        9,
        heap.reserve(8 * cells),
        heap.reserve(16 * cells + 16),
      );
      close(gain, plainBestGain(counts, total(counts) / counts.length, sign, 9), 1e-4);
    }
  });
});

test("scatter is Pearson's chi-square, of the cells and of their steps", () => {
  forCounts((counts, grid) => {
    const mean = total(counts) / counts.length;
    const terms = counts.length - 1;
    const moment = (power) => total(counts.map((count) => (count - mean) ** power)) / counts.length;
    const steps = total(counts.slice(1).map((count, bin) => (count - counts[bin]) ** 2 / (2 * mean)));
    const found = scatterOf(grid.pointer, 1);
    close(found.sigma, ((moment(2) * counts.length) / mean - terms) / Math.sqrt(2 * terms), 1e-9);
    close(found.stepSigma, (steps - terms) / Math.sqrt(2 * terms), 1e-9);
    close(found.skewness, moment(3) / moment(2) ** 1.5, 1e-9);
    close(found.lowest * SECONDS, Math.min(...counts), 1e-9);
  });
});

test("the comb's power is that of a plain Fourier sum", () => {
  forCounts((counts, { pointer, cells }, heap) => {
    const size = fftSize(2 * cells);
    const [table, found] = [heap.put(fftTable(size)), heap.reserve(48)];
    heap.kernels.measureSpectrum(pointer, size, table, heap.reserve(8 * size + 32), heap.reserve(8 * size + 32), found);
    const [power, fundamental] = heap.f64(found, 6).slice(3);
    const mean = total(counts) / counts.length;
    const teeth = [1, 2, 3, 4].map((tooth) => {
      const angle = (2 * Math.PI * Math.round(tooth * fundamental)) / size;
      const part = (wave) => total(counts.map((count, bin) => (count - mean) * wave(angle * bin)));
      return (part(Math.cos) ** 2 + part(Math.sin) ** 2) / total(counts);
    });
    close(power, total(teeth), 1e-4);
  });
});

test.run();
