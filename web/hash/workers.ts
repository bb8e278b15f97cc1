/** Lends each job a worker, and ends the worker of a job that is no longer wanted. */
import { wrap } from 'comlink';
import type { Remote } from 'comlink';
import type { WorkerApi } from './worker.ts';

/** An abandoned job may finish within this time, which is cheaper than a new worker at every key. */
const GRACE_MS = 150;

interface Lent {
  worker: Worker;
  api: Remote<WorkerApi>;
  /** Never resolves. */
  crash: Promise<never>;
}

const idle = new Set<Lent>();

function start(): Lent {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const crash = new Promise<never>((_, reject) => {
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      // A script that did not load gives a plain Event, with no message.
      const cause = event.message ? `stopped: ${event.message}` : 'could not be loaded.';
      reject(new Error(`The worker that runs the chip ${cause}`));
    });
  });
  const lent = { worker, api: wrap<WorkerApi>(worker), crash };
  crash.catch(() => end(lent));
  return lent;
}

function end(lent: Lent): void {
  idle.delete(lent);
  lent.worker.terminate();
}

/** Starts a worker ahead of need, while the firmware is still on its way. */
export function warmWorker(): void {
  if (idle.size === 0) idle.add(start());
}

/** After an abort the promise may never settle. */
export async function inWorker<Result>(
  signal: AbortSignal,
  job: (api: Remote<WorkerApi>) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const [lent = start()] = idle;
  idle.delete(lent);
  let timer: number | undefined;
  let isEnded = false as boolean;
  const abandon = (): void => {
    timer = window.setTimeout(() => {
      isEnded = true;
      end(lent);
    }, GRACE_MS);
  };
  signal.addEventListener('abort', abandon);
  try {
    const result = await Promise.race([job(lent.api), lent.crash]);
    if (!isEnded) idle.add(lent);
    return result;
  } catch (error) {
    end(lent);
    throw error;
  } finally {
    signal.removeEventListener('abort', abandon);
    clearTimeout(timer);
  }
}
