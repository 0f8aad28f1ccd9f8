import { finishTasks } from "./finish-tasks.ts";
import { measureBatch } from "./measure-batch.ts";

export const runTasks = { measureBatch, ...finishTasks };
