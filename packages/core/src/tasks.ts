import { networkTasks } from "./network/tasks.ts";
import { somTasks } from "./som/tasks.ts";

/** All that this package's workers can run. */
export const tasks = { ...somTasks, ...networkTasks };
