import { advanceTrial } from "./trial.ts";

export const networkTasks = { advanceTrial };
