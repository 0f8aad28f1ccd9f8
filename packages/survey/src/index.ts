export * from "./assess/index.ts";
export * from "./discovery/index.ts";
export * from "./inject/index.ts";
export * from "./models/index.ts";
export * from "./run/index.ts";
export * from "./webbe2023/index.ts";
