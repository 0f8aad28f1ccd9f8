// Exporting the inner kernels also keeps the compiler from inlining them into one long call, which V8 would leave in
// baseline code until it returned.
export { adamStep } from "./adam";
export { addGradient, combineLines } from "./dense";
export { addGatedSums } from "./gated-sums";
export { clearLevels, layerBytes, widthOf } from "./layout";
export { crossEntropy } from "./loss";
export { addLogits, backpropagate, levelsBytes, loadBlock, shuffle, trainRows } from "./passes";
export { addRowLogits, fillTiles, tilesBytes } from "./row";
export { logOdds, scoreRows } from "./scores";
export { backThroughLastHidden } from "./two-classes";
