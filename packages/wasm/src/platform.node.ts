import { type MessagePort, parentPort, type TransferListItem, Worker } from "node:worker_threads";
import { allottedProcessors } from "./processors.node.ts";
import type { Port, Thread } from "./thread.ts";

export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  return Buffer.from(text, "base64");
}

/** The number of processors that this process may use. */
export function defaultThreads(): number {
  return allottedProcessors();
}

/** Whether threads can work on one memory. */
export function canShareMemory(): boolean {
  return true;
}

function portOf(end: Worker | MessagePort): Port {
  return {
    send: (message, transfer) => end.postMessage(message, transfer as TransferListItem[]),
    onMessage: (listener) => end.on("message", listener as (message: unknown) => void),
  };
}

export function startThread(source: string): Thread {
  // By default each worker reserves 512 MB of addresses for code, which counts against `ulimit -v`.
  const worker = new Worker(source, { eval: true, execArgv: [], resourceLimits: { codeRangeSizeMb: 64 } });
  return {
    ...portOf(worker),
    onCrash: (listener) =>
      worker.on("error", (error) => listener(error.message)).on("exit", (code) => listener(`exit code ${code}`)),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    stop: () => void worker.terminate(),
  };
}

export function portToParent(): Port {
  return portOf(parentPort as MessagePort);
}
