import { concatenate } from "@flarescope/io/pieces";
import { FlarescopeError, Pool, yieldToEvents } from "@flarescope/wasm";
import { workerSource } from "./crew.ts";
import { type BatchFile, measureBatch } from "./measure-batch.ts";
import type { Method } from "./method.ts";
import type { Chunk } from "./store/chunk.ts";
import type { runTasks } from "./tasks.ts";

/** A file above this size is never measured on the caller's thread, which could not outlive a crash. */
const LARGE_FILE_BYTES = 2 ** 23;

export interface MeasuredBatch {
  readonly chunk: Chunk;
  readonly fileCount: number;
}

/** Measures batches of files, on workers where that pays, and confines a crash to the file that causes it. */
export class BatchRunner {
  readonly #method: Method;
  readonly #threads: number;
  readonly #source: () => Promise<string>;
  #pool: Promise<Pool<typeof runTasks>> | undefined;

  constructor(method: Method, threads: number, source = workerSource) {
    this.#method = method;
    this.#threads = threads;
    this.#source = source;
  }

  /** `isLast` says that no batch follows. One chunk comes back, or after a crash one a file. */
  async run(files: readonly BatchFile[], isLast: boolean): Promise<MeasuredBatch[]> {
    const isSmall = files.every(({ bytes }) => bytes.length <= LARGE_FILE_BYTES);
    if (this.#pool || !isSmall || (this.#threads > 1 && !isLast)) return this.#runOnWorker(files);
    const measured = await this.#runHere(files);
    await yieldToEvents();
    return measured;
  }

  async close(reason?: unknown): Promise<void> {
    (await this.#pool)?.close(reason);
  }

  async #runHere(files: readonly BatchFile[]): Promise<MeasuredBatch[]> {
    return [{ chunk: await measureBatch({ method: this.#method, files }), fileCount: files.length }];
  }

  async #runOnWorker(files: readonly BatchFile[]): Promise<MeasuredBatch[]> {
    this.#pool ??= this.#source().then((source) => new Pool(source, this.#threads));
    const pool = await this.#pool;
    // Sending each file's own view would copy all of whatever buffer it lies in. A lone file is still the caller's.
    const whole = concatenate(files.map(({ bytes }) => bytes));
    const handedOver = files.length > 1 ? [whole.buffer as ArrayBuffer] : [];
    let end = 0;
    const copies = files.map((file) => {
      end += file.bytes.length;
      return { ...file, bytes: whole.subarray(end - file.bytes.length, end) };
    });
    try {
      const chunk = await pool.run("measureBatch", { method: this.#method, files: copies }, handedOver);
      return [{ chunk, fileCount: files.length }];
    } catch (error) {
      if (!(error instanceof FlarescopeError && error.code === "worker-crashed")) throw error;
      if (files.length > 1) return (await Promise.all(files.map((file) => this.#runOnWorker([file])))).flat();
      // A worker that cannot do even nothing has no file to blame: that ends the scan.
      await pool.run("measureBatch", { method: this.#method, files: [] });
      return this.#runHere([{ ...files[0], stamp: "", failure: error.message }]);
    }
  }
}
