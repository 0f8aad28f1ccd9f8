import { measureBatch } from "./measure-batch.ts";

export const runTasks = { measureBatch };
