import { useEffect, useState } from 'react';
import type { CoreFiles } from '../../../../sim/run/program.ts';
import { messageOf } from '../../../../sim/errors.ts';
import type { Core } from '../../../../sim/image/manifest.ts';
import type { Task } from '../../../../sim/task.ts';
import {
  forgetFailedDownloads,
  loadDebugInfo,
  loadImage,
} from '../../../state/catalogue/downloads.ts';
import { runTask } from '../../../state/background/run-task.ts';

/** Each report of progress draws the tab again, which can cost more than a slice of the task. */
const PROGRESS_STEP = 0.1;

export type LoadedCore = CoreFiles & { core: Core };

export async function loadCore(core: Core): Promise<LoadedCore> {
  const [image, debug] = await Promise.all([loadImage(core), loadDebugInfo(core)]);
  return { core, image, debug };
}

/** Loads what a task needs, and gives the task. */
export type Start<Result> = () => Promise<Task<Result>>;

export interface TaskState<Result> {
  /** While a new task runs this is the one before's, so that the page does not flicker. */
  result?: Result;
  /** Undefined unless a task is running. */
  fraction?: number;
  problem?: string;
  retry: () => void;
}

type Outcome<Result> = Omit<TaskState<Result>, 'retry'>;

function* outcomeOf<Result>(task: Task<Result>): Task<Outcome<Result>> {
  try {
    return { result: yield* task };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

/** Runs a task in slices whenever `start` changes, and drops the one that was running. */
export function useTask<Result>(start: Start<Result> | undefined): TaskState<Result> {
  const [state, setState] = useState<Outcome<Result> & { start?: Start<Result> }>({});
  const [tries, setTries] = useState(0);

  useEffect(() => {
    if (!start) return undefined;
    let wanted = true;
    let cancel: (() => void) | undefined;
    const onDone = (outcome: Outcome<Result>): void => {
      if (wanted) setState({ ...outcome, start });
    };
    let reported = 0;
    const onProgress = (fraction: number): void => {
      if (fraction < reported + PROGRESS_STEP) return;
      reported = fraction;
      setState(({ result }) => ({ result, fraction, start }));
    };
    start().then(
      (task) => {
        if (wanted) cancel = runTask(outcomeOf(task), { onProgress, onDone });
      },
      (error: unknown) => onDone({ problem: messageOf(error) }),
    );
    return () => {
      wanted = false;
      cancel?.();
    };
  }, [start, tries]);

  function retry(): void {
    forgetFailedDownloads();
    setState({});
    setTries(tries + 1);
  }
  if (!start) return { retry };
  const { result, fraction, problem } = state;
  return state.start === start
    ? { result, fraction, problem, retry }
    : { result, fraction: 0, retry };
}
