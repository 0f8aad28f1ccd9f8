import { test } from "uvu";
import * as assert from "uvu/assert";
import { exp, log } from "../src/index.ts";
import { mathHeap } from "../src/modules/math.ts";
import { sharedSomHeap } from "../src/modules/som-shared.ts";

test("blocks keep their values when the memory grows, and a scope frees them", () => {
  const heap = mathHeap();
  const first = heap.scope(() => {
    const pointer = heap.put(Float64Array.of(1, 2, 3));
    heap.zeroed(50_000_000);
    assert.equal([...heap.f64(pointer, 3)], [1, 2, 3]);
    return pointer;
  });
  assert.is(
    heap.scope(() => heap.reserve(8)),
    first,
  );
});

test("a job past 4 GiB is refused", () => {
  assert.throws(
    () => mathHeap().reserve(5 * 2 ** 30),
    (error) => error.code === "too-large",
  );
});

test("a second instance sees what the first wrote after growing a shared memory", () => {
  const owner = sharedSomHeap();
  const guest = sharedSomHeap(owner.memory);
  owner.reserve(10_000_000);
  assert.equal([...guest.i32(owner.put(Int32Array.of(7, 8)), 2)], [7, 8]);
});

test("exp and log agree with the engine's to rounding", () => {
  for (const x of [1e-300, 0.1, 2.5, 700]) {
    assert.ok(Math.abs(exp(x) / Math.exp(x) - 1) < 1e-15);
    assert.ok(Math.abs(log(x) / Math.log(x) - 1) < 1e-15);
  }
});

test.run();
