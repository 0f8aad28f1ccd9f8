import { Random } from "@flarescope/core";
import { curveHeap } from "@flarescope/wasm/curve";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { fftSize, fftTable } from "../../src/fft.ts";
import { near } from "./numbers.ts";

function directTransform(samples) {
  const part = (wave) =>
    Array.from({ length: samples.length / 2 + 1 }, (_, k) =>
      samples.reduce((sum, value, n) => sum + value * wave((-2 * Math.PI * k * n) / samples.length), 0),
    );
  return { real: part(Math.cos), imaginary: part(Math.sin) };
}

for (const size of [32, 64, 128, 256, 512, 1024]) {
  test(`the FFT of ${size} samples is the direct sum, and inverts`, () => {
    const random = new Random(size);
    const samples = Float32Array.from({ length: size }, () => random.normal());
    const expected = directTransform(samples);
    const heap = curveHeap();
    heap.scope(() => {
      const table = heap.put(fftTable(size));
      const [data, real, imaginary] = [heap.put(samples), heap.reserve(2 * size + 4), heap.reserve(2 * size + 4)];
      heap.kernels.realFft(data, real, imaginary, data, table, size);
      near(heap.f32(real, size / 2 + 1), expected.real, 1e-6, Math.sqrt(size));
      near(heap.f32(imaginary, size / 2 + 1), expected.imaginary, 1e-6, Math.sqrt(size));
      heap.kernels.inverseRealFft(real, imaginary, data, table, size);
      near(heap.f32(data, size), samples, 2e-6);
    });
  });
}

test("an FFT size is the least power of two that holds the samples", () => {
  assert.equal([0, 32, 33, 64, 65, 4000].map(fftSize), [32, 32, 64, 64, 128, 4096]);
});

test.run();
