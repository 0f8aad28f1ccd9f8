import type { Command } from "commander";

export function addDiscoveryCommands(_program: Command, _som: Command, _reproduce: Command): void {}
