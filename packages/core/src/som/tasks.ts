export const somTasks = {};
