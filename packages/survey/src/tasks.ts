import { discoveryTasks } from "./discovery/tasks.ts";
import { injectTasks } from "./inject/tasks.ts";
import { runTasks } from "./run/tasks.ts";
import { webbe2023Tasks } from "./webbe2023/tasks.ts";

/** All that this package's workers can run. */
export const tasks = { ...runTasks, ...injectTasks, ...discoveryTasks, ...webbe2023Tasks };
