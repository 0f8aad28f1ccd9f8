import { mathHeap } from "./modules/math.ts";

// `Math.exp` and its kin differ in the last bit between JavaScript engines. These give the same bytes everywhere.

export const exp = (x: number): number => mathHeap().kernels.exp(x);
export const log = (x: number): number => mathHeap().kernels.log(x);
export const pow = (base: number, exponent: number): number => mathHeap().kernels.pow(base, exponent);
export const sin = (radians: number): number => mathHeap().kernels.sin(radians);
export const cos = (radians: number): number => mathHeap().kernels.cos(radians);
