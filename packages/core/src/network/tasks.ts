export const networkTasks = {};
