/** The page's DRBG. It lives in this tab's memory only, and outlasts a visit to the debugger. */
import { create } from 'zustand';
import { Chip } from '../../../sim/chip/chip.ts';
import type { Snapshot } from '../../../sim/chip/chip.ts';
import { deviceOf } from '../../../sim/device/devices.ts';
import { boot } from '../../../sim/run/host-call.ts';
import { formatRun } from '../../../sim/drbg/run-text.ts';
import { readState } from '../../../sim/drbg/run.ts';
import type { DrbgState } from '../../../sim/drbg/run.ts';
import type { Step } from '../../../sim/drbg/steps.ts';
import type { TracedStep } from '../../../sim/drbg/trace.ts';
import { messageOf } from '../../../sim/errors.ts';
import type { Drbg } from '../../../sim/image/manifest.ts';
import { workerPool } from '../../state/background/workers.ts';
import { fillFrom } from './fields.ts';
import type { Jobs } from './worker.ts';

const workers = workerPool<Jobs>(
  () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
);

/** A chip and what it has done since it was last instantiated. It is replaced, never changed. */
export interface History {
  drbg: Drbg;
  image: Uint8Array;
  snapshot: Snapshot;
  /** Before any step. */
  firstState: DrbgState;
  steps: TracedStep[];
}

export interface Refusal {
  kind: Step['kind'];
  message: string;
}

interface Session {
  history?: History;
  /** The step on show. */
  selected: number;
  /** Of the step under way, once it has taken more than a moment. */
  fraction?: number;
  refusal?: Refusal;
}

export const useDrbgSession = create<Session>(() => ({ selected: -1 }));

/** Ahead of the store while steps wait: the page changes once, when all are done. */
let working: History | undefined;
let waiting: Step[] = [];
let running: AbortController | undefined;

function emptyHistory(drbg: Drbg, image: Uint8Array): History {
  const chip = new Chip(deviceOf(drbg), image);
  boot(chip, drbg);
  return { drbg, image, snapshot: chip.snapshot(), firstState: readState(chip, drbg), steps: [] };
}

async function extended(history: History, step: Step, signal: AbortSignal): Promise<History> {
  const { drbg, image, snapshot: before } = history;
  const { snapshot, traced } = await workers.run('takeStep', [drbg, image, before, step], {
    signal,
    onProgress: (fraction) => useDrbgSession.setState({ fraction }),
  });
  const earlier = step.kind === 'instantiate' ? [] : history.steps;
  return { ...history, snapshot, steps: [...earlier, traced] };
}

/** Shows the steps that are complete, and drops the others. */
export function settle(refusal?: Refusal): void {
  running?.abort();
  running = undefined;
  waiting = [];
  useDrbgSession.setState(({ history, selected }) => ({
    history: working,
    selected: working === history ? selected : (working?.steps.length ?? 0) - 1,
    fraction: undefined,
    refusal,
  }));
}

async function takeWaitingSteps(): Promise<void> {
  const { signal } = (running = new AbortController());
  while (working && waiting.length > 0) {
    const [step] = waiting;
    try {
      working = await extended(working, step, signal);
    } catch (error) {
      if (!signal.aborted) settle({ kind: step.kind, message: messageOf(error) });
      return;
    }
    waiting.shift();
  }
  settle();
}

/** A step asked for before the image is there waits for `attach`. */
export function takeStep(step: Step): void {
  waiting.push(step);
  if (working && !running) void takeWaitingSteps();
}

/**
 * Runs the steps so far on this image, unless they have run on it. `linked` steps replace them,
 * unless they are their beginning, as on the way back from the debugger.
 */
export function attach(drbg: Drbg, image: Uint8Array, linked?: Step[]): void {
  const own = [...(working?.steps.map(({ step }) => step) ?? []), ...waiting];
  const isNew = linked && formatRun(linked) !== formatRun(own.slice(0, linked.length));
  if (working?.drbg === drbg && !isNew) return;
  if (isNew) fillFrom(linked);
  running?.abort();
  workers.warm();
  working = emptyHistory(drbg, image);
  waiting = isNew ? [...linked] : own;
  void takeWaitingSteps();
}

export function selectStep(selected: number): void {
  useDrbgSession.setState({ selected });
}

export function refuse(refusal: Refusal): void {
  useDrbgSession.setState({ refusal });
}
