import { portToParent } from "#platform";
import { type ErrorCode, FlarescopeError } from "./error.ts";

/** Named functions of one argument. Arguments and results must survive a structured clone. */
export type Tasks = Record<string, (input: never) => unknown>;

export interface Request {
  task: string;
  input: unknown;
}

/** A structured clone drops an error's own fields, so the code travels beside it. */
export type Reply = { result: unknown } | { error: Error; code: ErrorCode | undefined };

/** Answers a `Pool`'s requests. A package's `src/worker.ts` calls this and nothing else. */
export function serve(tasks: Tasks): void {
  const port = portToParent();
  port.onMessage(async ({ task, input }: Request) => {
    try {
      port.send({ result: await tasks[task](input as never) });
    } catch (error) {
      port.send({ error, code: error instanceof FlarescopeError ? error.code : undefined });
    }
  });
}
