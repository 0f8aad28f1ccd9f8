export { type ErrorCode, FlarescopeError } from "@flarescope/wasm";
export { type Cell, type Column, type ColumnValues, isNumeric, type NumberValues, Table } from "./data/table.ts";
export * from "./network/index.ts";
export { Random } from "./random.ts";
export * from "./som/index.ts";
