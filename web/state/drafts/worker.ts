/** Assembles and checks drafts, and tells the page of each finding as it is made. */
import type { Diagnostic } from '../../../sim/assembler/diagnostics.ts';
import { assembleCore } from '../../../sim/core/build.ts';
import type { Built } from '../../../sim/core/build.ts';
import { checkEdited, referenceFor } from '../../../sim/edit/check.ts';
import type { Original, Reference, Report } from '../../../sim/edit/check.ts';
import type { SourceFile } from '../../../sim/image/debug-info.ts';
import type { Task } from '../../../sim/task.ts';
import { serveJobs } from '../background/serve-jobs.ts';
import type { JobContext } from '../background/serve-jobs.ts';

export interface Findings extends Report {
  built?: Built;
  diagnostics?: Diagnostic[];
  /** The check itself went wrong. */
  failure?: string;
  isDone?: boolean;
}

/** What each original does, kept because every check of its draft compares with it. */
const references = new Map<string, Reference>();

function* check(this: JobContext<Findings>, original: Original, sources: SourceFile[]): Task<void> {
  const { id } = original.core;
  const { built, diagnostics } = assembleCore(original.core, sources);
  this.tell({ built, diagnostics });
  yield 0;
  const reference = references.get(id) ?? (yield* referenceFor(original));
  references.set(id, reference);
  if (built) yield* checkEdited(reference, built, this.tell);
}

const jobs = { check };
export type Jobs = typeof jobs;
serveJobs(jobs);
