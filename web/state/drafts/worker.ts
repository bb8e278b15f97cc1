/** Assembles and checks drafts. A newer job for a core ends the older one at its next pause. */
import type { Diagnostic } from '../../../sim/assembler/diagnostics.ts';
import { buildEdited } from '../../../sim/edit/build.ts';
import type { Built } from '../../../sim/edit/build.ts';
import { checkEdited, referenceFor } from '../../../sim/edit/check.ts';
import type { Original, Reference, Report } from '../../../sim/edit/check.ts';
import { messageOf } from '../../../sim/errors.ts';
import type { SourceFile } from '../../../sim/image/debug-info.ts';
import type { Task } from '../../../sim/task.ts';
import { runTask } from '../background/run-task.ts';

export interface Job {
  serial: number;
  original: Original;
  sources: SourceFile[];
}

export interface Findings extends Report {
  built?: Built;
  diagnostics?: Diagnostic[];
  /** The check itself went wrong. */
  failure?: string;
  isDone?: boolean;
}

export interface News {
  serial: number;
  findings: Findings;
}

const references = new Map<string, Reference>();
const cancels = new Map<string, () => void>();

function* work({ original, sources }: Job, tell: (findings: Findings) => void): Task<void> {
  const { id } = original.core;
  try {
    const { built, diagnostics } = buildEdited(id, sources);
    tell({ built, diagnostics });
    yield 0;
    const reference = references.get(id) ?? (yield* referenceFor(original));
    references.set(id, reference);
    if (built) yield* checkEdited(reference, built, tell);
  } catch (error) {
    tell({ failure: messageOf(error) });
  }
}

addEventListener('message', ({ data: job }: MessageEvent<Job>) => {
  const { id } = job.original.core;
  const tell = (findings: Findings): void =>
    postMessage({ serial: job.serial, findings } satisfies News);
  tell({});
  cancels.get(id)?.();
  // Jobs that have queued up behind this one get their chance to end it before it begins.
  const timer = setTimeout(() => {
    const listener = { onProgress: () => undefined, onDone: () => tell({ isDone: true }) };
    cancels.set(id, runTask(work(job, tell), listener));
  });
  cancels.set(id, () => clearTimeout(timer));
});
