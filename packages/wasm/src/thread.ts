/** One end of the link between a pool and a worker. */
export interface Port {
  send(message: unknown, transfer?: Transferable[]): void;
  onMessage(listener: (message: never) => void): void;
}

/** A worker, as its pool sees it. */
export interface Thread extends Port {
  onCrash(listener: (reason: string) => void): void;
  /** An idle worker must not keep a Node process alive. */
  setBusy(busy: boolean): void;
  stop(): void;
}
