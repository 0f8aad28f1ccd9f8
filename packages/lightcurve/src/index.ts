export type { Band, LightCurve, Origin } from "./light-curve.ts";
export * from "./shape/index.ts";
export * from "./simulate/index.ts";
export * from "./webbe2023/index.ts";
