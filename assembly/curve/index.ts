export { fillFftTable, inverseRealFft, realFft } from "../math/fft";
export { quantile } from "../math/order";
export { qpe14 } from "./qpe14";
export { averageGroups, groupByCell, sumGroups } from "./rebin";
export * from "./shape/index";
export * from "./veto/index";
