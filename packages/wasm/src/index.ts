export { canShareMemory, decodeBase64, defaultThreads } from "#platform";
export { cos, exp, log, pow, sin } from "./elementary.ts";
export { type ErrorCode, FlarescopeError } from "./error.ts";
export { createMemory, Heap } from "./heap.ts";
export { Pool, resolveThreads } from "./pool.ts";
export { type RunEachOptions, runEach, yieldToEvents } from "./run-each.ts";
export { serve, type Tasks } from "./serve.ts";
