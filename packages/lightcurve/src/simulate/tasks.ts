export const simulateTasks = {};
