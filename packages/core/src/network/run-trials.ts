import { resolveThreads, runEach, yieldToEvents } from "@flarescope/wasm";
import { parameterCount } from "./layers.ts";
import type { LearningOptions } from "./options.ts";
import { networkTasks } from "./tasks.ts";
import { advanceTrial, isFinished, type Lesson, type Trial } from "./trial.ts";

/** Weights times rows met: below this, the work takes less time than starting workers. */
const WORTH_THREADS = 1e9;
const SECONDS_BETWEEN_REPORTS = 0.1;

/** Takes every trial to an epoch, or as far as its patience lasts. Progress counts the epochs asked for. */
export async function runTrials(
  trials: readonly Trial[],
  lesson: Lesson,
  untilEpoch: number,
  { threads, signal, onProgress }: Pick<LearningOptions, "threads" | "signal" | "onProgress">,
): Promise<Trial[]> {
  const total = trials.length * untilEpoch;
  const weightsMet = trials.reduce((sum, { shape }) => sum + parameterCount(shape), 0) * untilEpoch;
  if (resolveThreads(threads) > 1 && trials.length > 1 && weightsMet * lesson.training.count > WORTH_THREADS) {
    const source = (await import("#worker")).default;
    const stints = trials.map((trial) => ({ trial, lesson, untilEpoch }));
    return runEach({ source, tasks: networkTasks }, "advanceTrial", stints, {
      threads,
      signal,
      onProgress: (done) => onProgress?.(done * untilEpoch, total),
    });
  }

  const finished: Trial[] = [];
  for (let trial of trials) {
    do {
      await yieldToEvents();
      signal?.throwIfAborted();
      trial = advanceTrial({ trial, lesson, untilEpoch, seconds: SECONDS_BETWEEN_REPORTS });
      const done = isFinished(trial, untilEpoch) ? untilEpoch : trial.epochs.length;
      onProgress?.(finished.length * untilEpoch + done, total);
    } while (!isFinished(trial, untilEpoch));
    finished.push(trial);
  }
  return finished;
}
