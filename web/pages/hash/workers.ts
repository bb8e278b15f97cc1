import { workerPool } from '../../state/background/worker-pool.ts';
import type { WorkerApi } from './worker.ts';

export const { warmWorker, inWorker } = workerPool<WorkerApi>(
  () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
);
