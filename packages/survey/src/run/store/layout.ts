/** The folder of a run that only flarescope reads. Its presence marks a folder as a run. */
export const STORE = "flarescope-store";
export const CHUNKS = `${STORE}/chunks`;
export const MANIFESTS = `${STORE}/manifests`;
export const METHODS = `${STORE}/methods`;
export const RESULTS = `${STORE}/results`;
