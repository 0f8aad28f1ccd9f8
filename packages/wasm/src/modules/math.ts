import type * as Kernels from "@flarescope/assembly/math";
import binary from "#binary/math";
import { lazyHeap } from "../heap.ts";

export type MathKernels = typeof Kernels;

/** This thread's instance of `assembly/math`. */
export const mathHeap = /* @__PURE__ */ lazyHeap<MathKernels>(binary);
