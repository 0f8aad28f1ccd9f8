import type { Command } from "commander";

export function addNetCommands(_program: Command, _reproduce: Command): void {}
