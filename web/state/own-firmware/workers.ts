import { workerPool } from '../background/workers.ts';
import type { Jobs } from './worker.ts';

export const workers = workerPool<Jobs>(
  () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
);
