import { simulateTasks } from "./simulate/tasks.ts";
import { webbe2023Tasks } from "./webbe2023/tasks.ts";

/** All that this package's workers can run. */
export const tasks = { ...simulateTasks, ...webbe2023Tasks };
