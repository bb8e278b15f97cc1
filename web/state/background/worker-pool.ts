/** Lends each job a worker, and ends the worker of a job that is no longer wanted. */
import { wrap } from 'comlink';
import type { Remote } from 'comlink';

/** An abandoned job may finish within this time, which is cheaper than a new worker at every key. */
const GRACE_MS = 150;

interface Lent<Api> {
  worker: Worker;
  api: Remote<Api>;
  /** Never resolves. */
  crash: Promise<never>;
}

export interface WorkerPool<Api> {
  /** Starts a worker ahead of need, while the firmware is still on its way. */
  warmWorker: () => void;
  /** After an abort the promise may never settle. */
  inWorker: <Result>(
    signal: AbortSignal,
    job: (api: Remote<Api>) => Promise<Result>,
  ) => Promise<Result>;
}

export function workerPool<Api>(create: () => Worker): WorkerPool<Api> {
  const idle = new Set<Lent<Api>>();

  function start(): Lent<Api> {
    const worker = create();
    const crash = new Promise<never>((_, reject) => {
      worker.addEventListener('error', (event) => {
        event.preventDefault();
        // A script that did not load gives a plain Event, with no message.
        const cause = event.message ? `stopped: ${event.message}` : 'could not be loaded.';
        reject(new Error(`The worker that runs the chip ${cause}`));
      });
    });
    const lent = { worker, api: wrap<Api>(worker), crash };
    crash.catch(() => end(lent));
    return lent;
  }

  function end(lent: Lent<Api>): void {
    idle.delete(lent);
    lent.worker.terminate();
  }

  function warmWorker(): void {
    if (idle.size === 0) idle.add(start());
  }

  async function inWorker<Result>(
    signal: AbortSignal,
    job: (api: Remote<Api>) => Promise<Result>,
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

  return { warmWorker, inWorker };
}
