/**
 * Drives a `Task` a slice at a time, so that its thread hears messages in between. Workers run their
 * jobs so. The page itself does only for a move in the debugger, which searches a recording that
 * the page holds and nearly always ends within its first slice.
 */
import type { Task } from '../../../sim/task.ts';

/** Short enough that input and painting get their turn within a frame or two. */
const SLICE_MS = 14;

/** Unlike a timer, a message is not slowed down to 4 ms, or to a second in a background tab. */
function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

interface TaskListener<Result> {
  signal: AbortSignal;
  onProgress: (fraction: number) => void;
  onDone: (result: Result) => void;
  onError: (error: unknown) => void;
}

/** A short task is done before this returns. After an abort the listener hears nothing. */
export function runInSlices<Result>(task: Task<Result>, listener: TaskListener<Result>): void {
  if (listener.signal.aborted) return;
  const deadline = performance.now() + SLICE_MS;
  let state: IteratorResult<number, Result>;
  try {
    do state = task.next();
    while (!state.done && performance.now() < deadline);
  } catch (error) {
    listener.onError(error);
    return;
  }
  if (state.done) {
    listener.onDone(state.value);
  } else {
    listener.onProgress(state.value);
    void nextTurn().then(() => runInSlices(task, listener));
  }
}
