import type { Command } from "commander";

export function addSimulationCommands(_program: Command): void {}
