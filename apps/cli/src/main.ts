#!/usr/bin/env node
import { Command } from "commander";
import { description, version } from "../../../package.json";
import { withinAddressSpace } from "./address-space.ts";
import { addCurveCommands } from "./commands/curves.ts";
import { addDiscoveryCommands } from "./commands/discovery.ts";
import { addNetCommands } from "./commands/net.ts";
import { addScanCommands } from "./commands/scan.ts";
import { addSimulationCommands } from "./commands/simulate.ts";
import { addSomCommands } from "./commands/som.ts";
import { addViewCommand } from "./commands/view.ts";
import { reportFailure } from "./failure.ts";

// A file in commands/ declares arguments and help, and imports its file in actions/ only when it runs. That keeps
// start-up from paying for parsers, figures and models that the command does not use.
const program = new Command("flarescope").description(description).version(version).exitOverride();
addScanCommands(program);
addViewCommand(program);
addCurveCommands(program);
addSimulationCommands(program);
const som = program.command("som").description("train, apply and draw self-organising maps of any table");
const reproduce = program.command("reproduce").description("run the whole analysis of a paper");
addSomCommands(som);
addDiscoveryCommands(program, som, reproduce);
addNetCommands(program, reproduce);

// A reader that closes the pipe, as `head` does, has all it wants.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? 0 : reportFailure(error)),
);

withinAddressSpace(() => program.parseAsync()).catch((error: unknown) => {
  process.exitCode = reportFailure(error);
});
