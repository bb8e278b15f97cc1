/** The Hash page's queue: it gives the workers one message or file at a time, and keeps each outcome. */
import { useEffect, useEffectEvent, useState } from 'react';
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
  /** Stops the running item and those that wait. */
  cancel: () => void;
  /** Queues again all that failed or was cancelled. */
  retry: () => void;
}

export function resultOf<Result>(outcome: Outcome<Result> | undefined): Result | undefined {
  return outcome?.state === 'done' ? outcome.result : undefined;
}

function failure(error: unknown): Outcome<never> {
  return { state: 'failed', problem: messageOf(error), canRetry: !(error instanceof InputError) };
}

/**
 * Does `work` on one item after another. An outcome belongs to the very item and `work` that made
 * it, so none can be shown for a newer input; changing either aborts what is running.
 */
export function useQueue<Item extends object, Result>(
  items: readonly Item[],
  work: Work<Item, Result> | undefined,
): Queue<Item, Result> {
  type Outcomes = ReadonlyMap<Item, Outcome<Result>>;
  const [kept, setKept] = useState<{ work?: typeof work; outcomes: Outcomes }>({
    outcomes: new Map(),
  });
  const outcomes: Outcomes = kept.work === work ? kept.outcomes : new Map();
  const isOpen = (outcome?: Outcome<Result>): boolean => !outcome || outcome.state === 'running';
  const current = work && items.find((item) => isOpen(outcomes.get(item)));

  /** Goes over the present items only, so the outcomes of earlier ones are let go. */
  function revise(
    change: (outcome: Outcome<Result> | undefined, item: Item) => Outcome<Result> | undefined,
  ): void {
    setKept((before) => {
      const revised = new Map<Item, Outcome<Result>>();
      for (const item of items) {
        const outcome = change(before.work === work ? before.outcomes.get(item) : undefined, item);
        if (outcome) revised.set(item, outcome);
      }
      return { work, outcomes: revised };
    });
  }

  const record = useEffectEvent((item: Item, by: typeof work, outcome: Outcome<Result>) => {
    if (by === work)
      revise((before, other) => (other === item && isOpen(before) ? outcome : before));
  });

  useEffect(() => {
    if (!current) return undefined;
    const controller = new AbortController();
    const report = (outcome: Outcome<Result>): void => {
      if (!controller.signal.aborted) record(current, work, outcome);
    };
    work(current, controller.signal, (progress) => report({ state: 'running', progress })).then(
      (result) => report({ state: 'done', result }),
      (error: unknown) => report(failure(error)),
    );
    return () => controller.abort();
  }, [current, work]);

  return {
    outcomeOf: (item) => outcomes.get(item) ?? { state: item === current ? 'running' : 'waiting' },
    isBusy: current !== undefined,
    cancel: () => revise((outcome) => (isOpen(outcome) ? { state: 'cancelled' } : outcome)),
    retry: () => {
      forgetFailedDownloads();
      revise((outcome) =>
        outcome?.state === 'failed' || outcome?.state === 'cancelled' ? undefined : outcome,
      );
    },
  };
}
