/** The places at which two runs wait for each other. */
import { NONE } from '../run/scene.ts';
import type { Span, Timeline } from '../debugger/timeline.ts';

export type Pair<Value> = readonly [Value, Value];
export const SIDES = [0, 1] as const;
export type Side = (typeof SIDES)[number];

export function both<Value>(make: (side: Side) => Value): Pair<Value> {
  return [make(0), make(1)];
}

export interface Lock {
  /** Each run's own cycle. */
  cycles: Pair<number>;
  /** The race's clock, which from lock to lock advances by the slower side's cycles. */
  clock: number;
}

/** Each stretch between blocks, each block and each round, under a name that another run may share. */
function stretches(timeline: Timeline, withCalls: boolean): Map<string, Span> {
  const named = new Map<string, Span>();
  let before: Span | undefined;
  for (const span of timeline.spans('round')) {
    const { call, block, round } = span;
    if (block !== NONE) {
      const outsideRounds = before?.block === block ? `after ${before.round}` : 'start';
      named.set(`block ${block} ${round === NONE ? outsideRounds : round}`, span);
    } else if (before?.call === call) named.set(`after block ${before.block}`, span);
    else if (withCalls) named.set(`call ${call}`, span);
    before = span;
  }
  return named;
}

function phaseStarts(timeline: Timeline, stretch: Span): Map<string, number[]> {
  const starts = new Map<string, number[]>();
  for (const { phase, start } of timeline.spans('phase', stretch))
    starts.set(phase, [...(starts.get(phase) ?? []), start]);
  return starts;
}

/** A phase that one core enters eight times and the other once is not the same piece of work. */
function sharedPhases(timelines: Pair<Timeline>, spans: Pair<Span>): Pair<number>[] {
  const [first, second] = both((side) => phaseStarts(timelines[side], spans[side]));
  return [...first]
    .flatMap(([phase, starts]) => {
      const others = second.get(phase);
      return others?.length === starts.length
        ? starts.map((start, index): Pair<number> => [start, others[index]])
        : [];
    })
    .sort(([left], [right]) => left - right);
}

/**
 * Locks at the start, the end, and every block and round that both runs have. Runs of one algorithm
 * also lock at the host's calls and at shared phases. A lock that would take a run back is left out.
 */
export function locksOf(timelines: Pair<Timeline>, sameAlgorithm: boolean): Lock[] {
  const locks: Lock[] = [{ cycles: [0, 0], clock: 0 }];
  function lock(cycles: Pair<number>): void {
    const last = locks[locks.length - 1];
    const laps = both((side) => cycles[side] - last.cycles[side]);
    if (Math.min(...laps) > 0) locks.push({ cycles, clock: last.clock + Math.max(...laps) });
  }

  const [first, second] = both((side) => stretches(timelines[side], sameAlgorithm));
  for (const [name, span] of first) {
    const other = second.get(name);
    if (!other) continue;
    lock([span.start, other.start]);
    if (sameAlgorithm) sharedPhases(timelines, [span, other]).forEach(lock);
  }
  lock(both((side) => timelines[side].totalCycles));
  return locks;
}
