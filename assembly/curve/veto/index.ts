export { foldMeans } from "./fold";
export { regress, sampleBins } from "./regress";
