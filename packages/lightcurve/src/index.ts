export { type BandInput, createLightCurve, type LightCurveInput, type Values } from "./create.ts";
export { defineFeature, type Feature, type FeatureSet } from "./features/feature.ts";
export { measureQpe14, qpe14 } from "./features/qpe14.ts";
export type { Band, LightCurve, Origin } from "./light-curve.ts";
export { rebin } from "./rebin.ts";
export * from "./shape/index.ts";
export * from "./simulate/index.ts";
export { binSeconds, meanRate, spanSeconds, totalExposure } from "./summary.ts";
export * from "./webbe2023/index.ts";
