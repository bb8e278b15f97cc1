/** Ties background work to a component: it starts when its input changes, and is cancelled with it. */
import { useEffect, useState } from 'react';
import { messageOf } from '../../../sim/errors.ts';
import { forgetFailedDownloads } from '../catalogue/downloads.ts';

/** What work passes on to `WorkerPool.run`. */
export interface Watch {
  signal: AbortSignal;
  onProgress: (fraction: number) => void;
}

export type Work<Result> = (watch: Watch) => Promise<Result>;

export interface WorkState<Result> {
  /** While new work runs this is the result of the one before, so that the page does not flicker. */
  result?: Result;
  /** Undefined unless work is running. */
  fraction?: number;
  problem?: string;
  retry: () => void;
}

/** Each report of progress draws the component again, which takes time from the worker. */
const PROGRESS_STEP = 0.1;

/** `work` must keep its identity for as long as its input stays the same. */
export function useBackground<Result>(work: Work<Result> | undefined): WorkState<Result> {
  type State = Omit<WorkState<Result>, 'retry'> & { work?: Work<Result> };
  const [state, setState] = useState<State>({});
  const [tries, setTries] = useState(0);

  useEffect(() => {
    if (!work) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    let reported = 0;
    function onProgress(fraction: number): void {
      if (fraction < reported + PROGRESS_STEP) return;
      reported = fraction;
      setState(({ result }) => ({ result, fraction, work }));
    }
    function end(outcome: State): void {
      if (!signal.aborted) setState({ ...outcome, work });
    }
    work({ signal, onProgress }).then(
      (result) => end({ result }),
      (error: unknown) => end({ problem: messageOf(error) }),
    );
    return () => controller.abort();
  }, [work, tries]);

  function retry(): void {
    forgetFailedDownloads();
    setState({});
    setTries(tries + 1);
  }
  if (!work) return { retry };
  const { result, fraction, problem } = state;
  return state.work === work
    ? { result, fraction, problem, retry }
    : { result, fraction: 0, retry };
}
