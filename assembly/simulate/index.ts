export { applyDither } from "./dither";
export { observe } from "./observe";
export { drawCounts } from "./poisson";
export { addPulse, addWave, deviance, modulate } from "./profile";
export { exponentiate, sampleSeries, standardise, synthesise } from "./red-noise";
export { liftNoise, multiplyByTrain } from "./webbe2023/curve";
