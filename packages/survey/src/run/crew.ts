import { Pool, yieldToEvents } from "@flarescope/wasm";
import { runTasks } from "./tasks.ts";

type Tasks = typeof runTasks;
type Result<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** So many jobs a thread are under way at once, so that a slow one does not leave the other threads idle. */
const JOBS_A_THREAD = 4;
const MILLISECONDS_BETWEEN_PAUSES = 50;

/** The script that workers run. It is large, and a small scan never needs it. */
export async function workerSource(): Promise<string> {
  return (await import("#worker")).default;
}

/** Runs the jobs that finish a run: on workers or, with one thread, here. */
export class Crew {
  readonly #threads: number;
  readonly #signal: AbortSignal | undefined;
  #pool: Pool<Tasks> | undefined;

  constructor(threads: number, signal?: AbortSignal) {
    this.#threads = threads;
    this.#signal = signal;
  }

  /** The result for each item, in order. An item's input is made only when its turn is near. */
  async *each<Name extends keyof Tasks, Item>(
    task: Name,
    items: readonly Item[],
    inputOf: (item: Item) => Parameters<Tasks[Name]>[0] | Promise<Parameters<Tasks[Name]>[0]>,
  ): AsyncGenerator<Result<Name>> {
    if (this.#threads > 1) this.#pool ??= new Pool(await workerSource(), this.#threads);
    const running: Promise<Result<Name>>[] = [];
    let paused = performance.now();
    for (const item of items) {
      this.#signal?.throwIfAborted();
      const input = await inputOf(item);
      if (this.#pool) {
        const result = this.#pool.run(task, input);
        // A failure is thrown when its turn comes.
        result.catch(() => {});
        if (running.push(result) >= JOBS_A_THREAD * this.#threads) yield* running.splice(0, 1);
      } else yield (await runTasks[task](input as never)) as Result<Name>;
      if (performance.now() - paused > MILLISECONDS_BETWEEN_PAUSES) {
        await yieldToEvents();
        paused = performance.now();
      }
    }
    yield* running;
  }

  close(): void {
    this.#pool?.close();
  }
}
