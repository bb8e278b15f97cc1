/** Assembles and checks drafts, and tells the page of each finding as it is made. */
import type { Diagnostic } from '../../../sim/assembler/diagnostics.ts';
import { assembleCore } from '../../../sim/core/build.ts';
import type { Built } from '../../../sim/core/build.ts';
import type { Device } from '../../../sim/device/devices.ts';
import { checkEdited, referenceFor } from '../../../sim/edit/check.ts';
import type { Original, Reference, Report } from '../../../sim/edit/check.ts';
import type { SourceFile } from '../../../sim/image/debug-info.ts';
import type { Task } from '../../../sim/task.ts';
import { tieredMachine } from '../../../wasm-build/choose-engine.ts';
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

function* check(
  this: JobContext<Findings>,
  original: Original,
  sources: SourceFile[],
  device: Device,
): Task<void> {
  const { built, diagnostics } = assembleCore(original.core, sources, device);
  this.tell({ built, diagnostics });
  yield 0;
  const key = original.core.hex;
  const reference = references.get(key) ?? (yield* referenceFor(original));
  references.set(key, reference);
  if (built) yield* checkEdited(reference, built, tieredMachine, this.tell);
}

const jobs = { check };
export type Jobs = typeof jobs;
serveJobs(jobs);
