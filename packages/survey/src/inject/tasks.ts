export const injectTasks = {};
