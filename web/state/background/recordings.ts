/** Records a program without holding up the page. */
import type { Program } from '../../../sim/run/program.ts';
import { record } from '../../../sim/debugger/recording.ts';
import type { Recording } from '../../../sim/debugger/recording.ts';
import type { Task } from '../../../sim/task.ts';
import { runInSlices } from './slices.ts';
import type { RunOptions } from './workers.ts';

export function inSlices<Result>(task: Task<Result>, options: RunOptions): Promise<Result> {
  const { signal = new AbortController().signal, onProgress = () => undefined } = options;
  return new Promise((onDone, onError) =>
    runInSlices(task, { signal, onProgress, onDone, onError }),
  );
}

export function recordInBackground(program: Program, options: RunOptions = {}): Promise<Recording> {
  return inSlices(
    record(program, () => options.cutShort?.aborted ?? false),
    options,
  );
}
