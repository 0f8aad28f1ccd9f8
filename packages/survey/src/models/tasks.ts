export const modelsTasks = {};
