export const webbe2023Tasks = {};
