export { findBoxes } from "./boxes";
export { findEpisodes, maskEpisodes } from "./episodes";
export { fillGrid, gridLevel, joinedSpan } from "./grid";
export { boxScatter, correlation } from "./scatter";
export { measureSpectrum, strongestNear } from "./spectrum";
