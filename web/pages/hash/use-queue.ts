/** The Hash page's queue: it gives the workers one message or file at a time, and keeps each outcome. */
import { useEffect, useReducer, useRef } from 'react';
import { InputError, messageOf } from '../../../sim/errors.ts';
import type { Progress } from '../../../sim/text/progress.ts';
import { forgetFailedDownloads } from '../../state/catalogue/downloads.ts';

export type Work<Item, Result> = (
  item: Item,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
) => Promise<Result>;

export type Outcome<Result> =
  | { state: 'waiting' | 'cancelled' }
  | { state: 'running'; progress?: Progress }
  | { state: 'done'; result: Result }
  | { state: 'failed'; problem: string; canRetry: boolean };

export interface Queue<Item, Result> {
  outcomeOf: (item: Item) => Outcome<Result>;
  isBusy: boolean;
  /** Stops these items, if they run or wait. */
  cancel: (items: readonly Item[]) => void;
  /** Queues these items again, if they failed or were cancelled. */
  retry: (items: readonly Item[]) => void;
}

export function resultOf<Result>(outcome: Outcome<Result> | undefined): Result | undefined {
  return outcome?.state === 'done' ? outcome.result : undefined;
}

function failure(error: unknown): Outcome<never> {
  return { state: 'failed', problem: messageOf(error), canRetry: !(error instanceof InputError) };
}

/** Outcomes last as long as their work and their item do, which may be longer than the page. */
const outcomesByWork = new WeakMap<object, WeakMap<object, Outcome<unknown>>>();

function outcomesOf<Item extends object, Result>(
  work: Work<Item, Result> | undefined,
): WeakMap<Item, Outcome<Result>> {
  const outcomes = (work && outcomesByWork.get(work)) ?? new WeakMap();
  if (work) outcomesByWork.set(work, outcomes);
  return outcomes as WeakMap<Item, Outcome<Result>>;
}

function isOpen(outcome: Outcome<unknown> | undefined): boolean {
  return !outcome || outcome.state === 'running';
}

interface Run {
  item: object;
  work: object;
  onNews: () => void;
  abort: () => void;
}

function start<Item extends object, Result>(item: Item, work: Work<Item, Result>): Run {
  const outcomes = outcomesOf(work);
  const controller = new AbortController();
  const run: Run = {
    ...{ item, work, onNews: () => undefined },
    abort() {
      controller.abort();
      if (isOpen(outcomes.get(item))) outcomes.delete(item);
    },
  };
  const report = (outcome: Outcome<Result>): void => {
    if (controller.signal.aborted || !isOpen(outcomes.get(item))) return;
    outcomes.set(item, outcome);
    run.onNews();
  };
  work(item, controller.signal, (progress) => report({ state: 'running', progress })).then(
    (result) => report({ state: 'done', result }),
    (error: unknown) => report(failure(error)),
  );
  return run;
}

/** What was running when the page was left. It goes on, and the page takes it up again. */
let leftRunning: Run | undefined;

function takeUp(item: object | undefined, work: object | undefined): Run | undefined {
  const run = leftRunning;
  leftRunning = undefined;
  if (run?.item === item && run?.work === work) return run;
  run?.abort();
  return undefined;
}

/**
 * Does `work` on one item after another. An outcome belongs to the very item and `work` that made
 * it, so none can be shown for a newer input; changing either aborts what is running.
 */
export function useQueue<Item extends object, Result>(
  items: readonly Item[],
  work: Work<Item, Result> | undefined,
  { outlivesPage = false } = {},
): Queue<Item, Result> {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const outcomes = outcomesOf(work);
  // An item that is queued again waits for the one that has begun.
  const current =
    work &&
    (items.find((item) => outcomes.get(item)?.state === 'running') ??
      items.find((item) => !outcomes.has(item)));

  const isLeaving = useRef(false);
  useEffect(() => {
    isLeaving.current = false;
    return () => void (isLeaving.current = true);
  }, []);

  useEffect(() => {
    const begun = outlivesPage ? takeUp(current, work) : undefined;
    if (!current) return undefined;
    const run = begun ?? start(current, work);
    run.onNews = redraw;
    // It may have ended between this page's drawing and now.
    if (begun) redraw();
    return () => {
      if (outlivesPage && isLeaving.current) leftRunning = run;
      else run.abort();
    };
  }, [current, work, outlivesPage]);

  return {
    outcomeOf: (item) => outcomes.get(item) ?? { state: item === current ? 'running' : 'waiting' },
    isBusy: current !== undefined,
    cancel: (some) => {
      for (const item of some)
        if (isOpen(outcomes.get(item))) outcomes.set(item, { state: 'cancelled' });
      redraw();
    },
    retry: (some) => {
      forgetFailedDownloads();
      for (const item of some) {
        const state = outcomes.get(item)?.state;
        if (state === 'failed' || state === 'cancelled') outcomes.delete(item);
      }
      redraw();
    },
  };
}

export interface Controls {
  cancel: () => void;
  retry: () => void;
}

/** Cancel and retry for one item alone. */
export function controlsOf<Item>(queue: Queue<Item, unknown>, item: Item): Controls {
  return { cancel: () => queue.cancel([item]), retry: () => queue.retry([item]) };
}
