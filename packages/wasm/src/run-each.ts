import { Pool, resolveThreads } from "./pool.ts";
import type { Tasks } from "./serve.ts";

export interface RunEachOptions {
  /** Default: the processors available. */
  threads?: number;
  signal?: AbortSignal;
  /** Called as each input is finished. */
  onProgress?: (done: number, total: number) => void;
}

/** Lets timers, input and abort signals through between two pieces of synchronous work. */
export function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Runs one task on every input, and gives the results in the inputs' order. `tasks` are the functions that the
 * script `source` serves: with one thread or one input they run here, and no worker starts.
 */
export async function runEach<Served extends Tasks, Name extends keyof Served & string>(
  { source, tasks }: { source: string; tasks: Served },
  task: Name,
  inputs: readonly Parameters<Served[Name]>[0][],
  { threads, signal, onProgress }: RunEachOptions = {},
): Promise<Awaited<ReturnType<Served[Name]>>[]> {
  const results: Awaited<ReturnType<Served[Name]>>[] = [];
  const workers = Math.min(resolveThreads(threads), inputs.length);
  const pool = workers > 1 ? new Pool<Served>(source, workers) : undefined;
  const abort = () => pool?.close(signal?.reason);
  let next = 0;
  let done = 0;

  async function takeInputs(): Promise<void> {
    while (next < inputs.length) {
      signal?.throwIfAborted();
      const index = next++;
      const result = pool ? pool.run(task, inputs[index]) : tasks[task](inputs[index]);
      results[index] = (await result) as (typeof results)[number];
      done++;
      onProgress?.(done, inputs.length);
      if (!pool && next < inputs.length) await yieldToEvents();
    }
  }

  signal?.addEventListener("abort", abort);
  try {
    await Promise.all(Array.from({ length: workers }, takeInputs));
    return results;
  } finally {
    next = inputs.length;
    signal?.removeEventListener("abort", abort);
    pool?.close();
  }
}
