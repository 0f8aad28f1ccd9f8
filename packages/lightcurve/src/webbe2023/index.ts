export { drawEmg, type Emg, fitEmg } from "./emg.ts";
export { type EruptionDistributions, fitEruptionDistributions, WEBBE2023_ERUPTIONS } from "./eruptions.ts";
export { simulateWebbe2023, type Webbe2023Curve, type Webbe2023Settings } from "./simulate.ts";
export { simulateWebbe2023Features, type Webbe2023TableOptions } from "./training-set.ts";
