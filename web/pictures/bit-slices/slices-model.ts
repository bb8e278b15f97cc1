/** JH's state as eight slices, the columns of bytes that a round takes in turn, and what its swap costs. */
import { replayTo } from '../../../sim/debugger/recording.ts';
import type { Recording } from '../../../sim/debugger/recording.ts';
import { stateWords } from '../../../sim/debugger/state-words.ts';
import type { Trace } from '../../../sim/debugger/trace.ts';
import { sum } from '../../../sim/sum.ts';
import { accessOf } from '../sha512/values.ts';

export const SLICES = 8;
export const SLICE_BYTES = 16;
/** The rounds swap groups of 1, 2, 4, … 64 bits, and then start again. */
const SWAPS = 7;

/** The columns that are loaded together. */
export interface Handful {
  start: number;
  columns: number[];
}

export interface Swap {
  round: number;
  groupBits: number;
  cycles: number;
}

export interface SlicedRound {
  /** The addresses of each slice. */
  slices: number[][];
  handfuls: Handful[];
  /** Those of the seven rounds that this one belongs to. */
  swaps: Swap[];
}

export function slicedRound({ span, steps }: Trace, recording: Recording): SlicedRound | undefined {
  const { timeline } = recording;
  const { scene, chip } = replayTo(recording, span.start);
  const state = scene.states.find(
    ({ marker }) => marker.count === SLICES && marker.wordBytes === SLICE_BYTES,
  );
  if (!state) return undefined;
  const slices = stateWords(state, chip.data).map(({ addresses }) => addresses);

  const handfuls: Handful[] = [];
  let open: Handful | undefined;
  for (const step of steps) {
    if (step.phase !== 'load') {
      open = undefined;
      continue;
    }
    if (!open) handfuls.push((open = { start: step.cycle, columns: [] }));
    const column = slices[0].indexOf(accessOf(step, 'load') ?? -1);
    if (column >= 0) open.columns.push(column);
  }

  const first = span.round - (span.round % SWAPS);
  const swaps = timeline
    .rounds(timeline.spanAt('block', span.start))
    .slice(first, first + SWAPS)
    .map((each, index) => ({
      round: each.round,
      groupBits: 2 ** index,
      cycles: sum(
        timeline
          .spans('phase', each)
          .map(({ phase, start, end }) => (phase === 'swap' ? end - start : 0)),
      ),
    }));
  const loaded = handfuls.filter(({ columns }) => columns.length > 0);
  return loaded.length > 0 ? { slices, handfuls: loaded, swaps } : undefined;
}

/** Bit 0 of a slice is the top bit of its first byte. */
export function bitsOf(data: Uint8Array, addresses: number[]): number[] {
  return addresses.flatMap((address) =>
    [7, 6, 5, 4, 3, 2, 1, 0].map((bit) => (data[address] >> bit) & 1),
  );
}
