import type { Command } from "commander";

export function addSomCommands(_som: Command): void {}
