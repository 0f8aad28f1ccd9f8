export const discoveryTasks = {};
