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
import { traceStep } from '../../../sim/drbg/trace.ts';
import type { TracedStep } from '../../../sim/drbg/trace.ts';
import { messageOf } from '../../../sim/errors.ts';
import type { Drbg } from '../../../sim/image/manifest.ts';
import type { Task } from '../../../sim/task.ts';
import { runTask } from '../../state/background/run-task.ts';
import { fillFrom } from './fields.ts';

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
  /** Of the step under way, once it has taken more than a frame. */
  fraction?: number;
  refusal?: Refusal;
}

export const useDrbgSession = create<Session>(() => ({ selected: -1 }));

/** Ahead of the store while steps wait: the page changes once, when all are done. */
let working: History | undefined;
let waiting: Step[] = [];
let cancel: (() => void) | undefined;

function emptyHistory(drbg: Drbg, image: Uint8Array): History {
  const chip = new Chip(deviceOf(drbg), image);
  boot(chip, drbg);
  return { drbg, image, snapshot: chip.snapshot(), firstState: readState(chip, drbg), steps: [] };
}

function* extended(history: History, step: Step): Task<History> {
  const chip = new Chip(deviceOf(history.drbg), history.image);
  boot(chip, history.drbg);
  chip.restore(history.snapshot);
  const traced = yield* traceStep(chip, history.drbg, step);
  const earlier = step.kind === 'instantiate' ? [] : history.steps;
  return { ...history, snapshot: chip.snapshot(), steps: [...earlier, traced] };
}

function* takeWaitingSteps(): Task<Refusal | undefined> {
  while (working && waiting.length > 0) {
    const [step] = waiting;
    try {
      working = yield* extended(working, step);
    } catch (error) {
      return { kind: step.kind, message: messageOf(error) };
    }
    waiting.shift();
  }
  return undefined;
}

/** Shows the steps that are complete, and drops the others. */
export function settle(refusal?: Refusal): void {
  cancel?.();
  cancel = undefined;
  waiting = [];
  useDrbgSession.setState(({ history, selected }) => ({
    history: working,
    selected: working === history ? selected : (working?.steps.length ?? 0) - 1,
    fraction: undefined,
    refusal,
  }));
}

function work(): void {
  const stop = runTask(takeWaitingSteps(), {
    onProgress: (fraction) => useDrbgSession.setState({ fraction }),
    onDone: settle,
  });
  cancel = waiting.length > 0 ? stop : undefined;
}

/** A step asked for before the image is there waits for `attach`. */
export function takeStep(step: Step): void {
  waiting.push(step);
  if (working && !cancel) work();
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
  cancel?.();
  working = emptyHistory(drbg, image);
  waiting = isNew ? [...linked] : own;
  work();
}

export function selectStep(selected: number): void {
  useDrbgSession.setState({ selected });
}

export function refuse(refusal: Refusal): void {
  useDrbgSession.setState({ refusal });
}
