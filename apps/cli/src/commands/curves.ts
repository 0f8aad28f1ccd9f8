import type { Command } from "commander";

export function addCurveCommands(_program: Command): void {}
