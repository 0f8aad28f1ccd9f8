import type { Port, Thread } from "./thread.ts";

export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

export function defaultThreads(): number {
  return navigator.hardwareConcurrency;
}

export function canShareMemory(): boolean {
  return crossOriginIsolated;
}

function portOf(end: Pick<Worker, "postMessage" | "addEventListener">): Port {
  return {
    send: (message, transfer = []) => end.postMessage(message, transfer),
    onMessage: (listener) => end.addEventListener("message", (event) => listener(event.data as never)),
  };
}

/** A Blob worker, because a page on `file://` or another origin cannot load one by its address. */
export function startThread(source: string): Thread {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url);
  return {
    ...portOf(worker),
    onCrash: (listener) => worker.addEventListener("error", (event) => listener(event.message)),
    setBusy: () => {},
    stop: () => {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

export function portToParent(): Port {
  return portOf(self as unknown as Worker);
}
