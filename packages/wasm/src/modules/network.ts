import type * as Kernels from "@flarescope/assembly/network";
import binary from "#binary/network";
import { lazyHeap } from "../heap.ts";

export type NetworkKernels = typeof Kernels;

/** This thread's instance of `assembly/network`. */
export const networkHeap = /* @__PURE__ */ lazyHeap<NetworkKernels>(binary);
