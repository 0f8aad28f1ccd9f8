import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../state/notices.ts";

export interface Outcome<Value> {
  readonly value?: Value;
  readonly failure?: string;
  /** The value is still that of earlier inputs. */
  readonly stale: boolean;
}

/**
 * The result of `work`, run again when `inputs` change. One run is under way at a time and only the latest inputs wait
 * for it, so a held key or a dragged slider builds no queue.
 */
export function useAsync<Value>(work: () => Promise<Value>, inputs: readonly unknown[]): Outcome<Value> {
  const [result, setResult] = useState<{ value?: Value; failure?: string; inputs?: readonly unknown[] }>({});
  const [queue] = useState({ last: Promise.resolve() });
  useEffect(() => {
    let wanted = true;
    queue.last = queue.last.then(async () => {
      if (!wanted) return;
      try {
        setResult({ value: await work(), inputs });
      } catch (error) {
        setResult({ failure: messageOf(error), inputs });
      }
    });
    return () => {
      wanted = false;
    };
  }, [...inputs]);
  return { ...result, stale: !inputs.every((input, index) => result.inputs && input === result.inputs[index]) };
}
