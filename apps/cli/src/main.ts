#!/usr/bin/env node
import { withinAddressSpace } from "./address-space.ts";
import { reportFailure } from "./failure.ts";
import { program } from "./program.ts";

// A reader that closes the pipe, as `head` does, has all it wants.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? 0 : reportFailure(error)),
);

withinAddressSpace(() => program.parseAsync()).catch((error: unknown) => {
  process.exitCode = reportFailure(error);
});
