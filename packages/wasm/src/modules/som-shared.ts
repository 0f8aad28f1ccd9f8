import binary from "#binary/som-shared";
import { createMemory, Heap } from "../heap.ts";
import type { SomKernels } from "./som.ts";

/** An instance of `assembly/som` on shared memory: a new one, or that of another thread's heap. */
export function sharedSomHeap(memory = createMemory(true)): Heap<SomKernels> {
  return new Heap<SomKernels>(binary, memory);
}
