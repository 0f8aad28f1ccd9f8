export { findBlobs, type MapBlob, type Trait } from "./blobs.ts";
export { loadCurveMap, type MapCurvesOptions, type MappedCurves, mapCurves, similarCurves } from "./map-curves.ts";
export { loadReferenceMap, trainReferenceMap } from "./reference.ts";
export { mapInput, scaleFeatures, variableRows } from "./scaled.ts";
