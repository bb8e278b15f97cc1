/** The one worker that checks drafts. It lives on between jobs, so that its code stays warm. */
import type { Findings, Job, News } from './worker.ts';

/** The assembler cannot pause, and a source can keep it busy for longer than anyone should wait. */
const STUCK_MS = 1000;

interface Running {
  job: Job;
  tell: (findings: Findings) => void;
  isTakenUp: boolean;
}

/** By core. */
const running = new Map<string, Running>();
let worker: Worker | undefined;
let hasAnswered = false;
let serials = 0;

function endWorker(): void {
  worker?.terminate();
  worker = undefined;
  hasAnswered = false;
}

function hear({ data: { serial, findings } }: MessageEvent<News>): void {
  hasAnswered = true;
  const entry = [...running.values()].find(({ job }) => job.serial === serial);
  if (!entry) return;
  entry.isTakenUp = true;
  if (findings.isDone) running.delete(entry.job.original.core.id);
  entry.tell(findings);
}

function crash(event: ErrorEvent): void {
  event.preventDefault();
  endWorker();
  const cause = event.message ? `stopped: ${event.message}` : 'could not be loaded.';
  const entries = [...running.values()];
  running.clear();
  for (const { tell } of entries)
    tell({ failure: `The worker that checks edits ${cause}`, isDone: true });
}

export function startWorker(): Worker {
  if (worker) return worker;
  worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('message', hear);
  worker.addEventListener('error', crash);
  return worker;
}

/** Ends any earlier job for the same core, which is then told nothing more. */
export function startJob(request: Omit<Job, 'serial'>, tell: Running['tell']): void {
  const { id } = request.original.core;
  const entry = { job: { ...request, serial: ++serials }, tell, isTakenUp: false };
  const replacesOne = running.has(id);
  running.set(id, entry);
  startWorker().postMessage(entry.job);
  if (!replacesOne) return;
  setTimeout(() => {
    if (entry.isTakenUp || !hasAnswered || running.get(id) !== entry) return;
    endWorker();
    for (const { job } of running.values()) startWorker().postMessage(job);
  }, STUCK_MS);
}
