// Exporting the inner kernels also keeps the compiler from inlining them into one long call, which V8 would leave in
// baseline code until it returned.
export { adamStep } from "./adam";
export { addGradient, combineLines } from "./dense";
export { clearLevels, layerBytes, levelBytes, widthOf } from "./layout";
export { crossEntropy } from "./loss";
export { addLogits, backpropagate, loadBlock, shuffle, trainRows } from "./passes";
export { logOdds, scoreRows } from "./scores";
