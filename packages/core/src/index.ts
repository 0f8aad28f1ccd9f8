export { type ErrorCode, FlarescopeError } from "@flarescope/wasm";
export { type Data, type FlatData, type Matrix, toMatrix } from "./data/matrix.ts";
export { quantileOfSorted, type Scale, Scaler, type ScalerJson } from "./data/scaler.ts";
export { type Cell, type Column, type ColumnValues, isNumeric, type NumberValues, Table } from "./data/table.ts";
export * from "./network/index.ts";
export { Random } from "./random.ts";
export * from "./som/index.ts";
