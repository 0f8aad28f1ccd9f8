import type * as Kernels from "@flarescope/assembly/som";
import binary from "#binary/som";
import { Heap, lazyHeap } from "../heap.ts";

export type SomKernels = typeof Kernels;

/** This thread's instance of `assembly/som`. */
export const somHeap = /* @__PURE__ */ lazyHeap<SomKernels>(binary);

/** A new instance on a memory of its own, for one asynchronous job. */
export const newSomHeap = (): Heap<SomKernels> => new Heap(binary);
