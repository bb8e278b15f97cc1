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
  onProgress: (fraction: number) => void;
  onDone: (result: Result) => void;
}

/** Runs a task in slices, and returns a way to cancel it. A short task is done before this returns. */
export function runTask<Result>(
  task: Task<Result>,
  { onProgress, onDone }: TaskListener<Result>,
): () => void {
  let cancelled = false;
  function slice(): void {
    if (cancelled) return;
    const deadline = performance.now() + SLICE_MS;
    let state = task.next();
    while (!state.done && performance.now() < deadline) state = task.next();
    if (state.done) {
      onDone(state.value);
    } else {
      onProgress(state.value);
      void nextTurn().then(slice);
    }
  }
  slice();
  return () => {
    cancelled = true;
  };
}
