/** The cycles that a run has spent up to any moment, by phase and by what its instructions do. */
import { legIndexAt, replayTo } from '../debugger/recording.ts';
import type { Recording } from '../debugger/recording.ts';
import type { Task } from '../task.ts';
import { kindOf } from './kinds.ts';

export const USES = ['loads', 'stores', 'other'] as const;
/** Cycles. */
export type Spending = Record<(typeof USES)[number], number>;

export interface Ledger {
  recording: Recording;
  /** The running totals at each of the recording's checkpoints: three for each phase. */
  totals: Float64Array[];
}

function addSteps(recording: Recording, totals: Float64Array, start: number, end: number): void {
  const runner = replayTo(recording, start);
  let phase: string | undefined;
  let row = 0;
  while (runner.cycle < end) {
    const { cycle, scene } = runner;
    const kind = kindOf(runner.nextInstruction);
    if (scene.phase !== phase) {
      phase = scene.phase;
      row = USES.length * recording.timeline.phases.indexOf(phase);
    }
    if (!runner.step()) return;
    totals[row + (kind === 'load' ? 0 : kind === 'store' ? 1 : 2)] += runner.cycle - cycle;
  }
}

export function* ledgerOf(recording: Recording): Task<Ledger> {
  const starts = recording.legs.map(({ checkpoint }) => checkpoint.chip.cycles);
  const totals = [new Float64Array(USES.length * recording.timeline.phases.length)];
  for (let leg = 1; leg < starts.length; leg++) {
    totals.push(totals[leg - 1].slice());
    addSteps(recording, totals[leg], starts[leg - 1], starts[leg]);
    yield leg / starts.length;
  }
  return { recording, totals };
}

/** By phase. `cycle` must be the start of a step; then all of it sums to `cycle`. */
export function spentBefore({ recording, totals }: Ledger, cycle: number): Map<string, Spending> {
  const leg = legIndexAt(recording, cycle);
  const spent = totals[leg].slice();
  addSteps(recording, spent, recording.legs[leg].checkpoint.chip.cycles, cycle);
  return new Map(
    recording.timeline.phases.map((phase, index) => {
      const [loads, stores, other] = spent.subarray(USES.length * index);
      return [phase, { loads, stores, other }];
    }),
  );
}
