export { curveIds, numberCopies } from "./ids.ts";
export type { Run, RunInfo, SkippedFile, StoredCurve } from "./run.ts";
export { type ByteRange, type Content, MemoryStorage, piecesOf, type Storage } from "./storage.ts";
