/**
 * Which stretch of a run the map shows. The run is cut into pages, and the map is the page that holds
 * the present moment, so it stands still while the moment crosses it.
 */
import type { Timeline } from '../../../sim/debugger/timeline.ts';
import { NONE } from '../../../sim/run/scene.ts';
import { counted } from '../../../sim/text/numbers.ts';
import { cached } from '../../../sim/cached.ts';

export interface Zoom {
  /** Stands in links as `zoom=`: `block`, rounds as in `16r`, or cycles as in `512`. */
  id: string;
  label: string;
  unit: 'block' | 'round' | 'cycle';
  count: number;
}

export interface Page {
  start: number;
  end: number;
  /** The cycles that its axis has room for. The last page of a round or block may not fill them. */
  across: number;
}

/** A page is replayed when the moment enters it, so this bounds what a step can cost. */
const MOST_CYCLES = 131_072;
/** A slow core's whole block is worth a longer wait to one who asks for it. */
const MOST_BLOCK_CYCLES = 4 * MOST_CYCLES;
const CYCLE_COUNTS = [MOST_CYCLES, 32_768, 8192, 2048, 512, 128, 32];
const ROUND_COUNTS = [32, 16, 8, 4, 2, 1];
/** A first look is about this long: two laps of the walk, or one round of Keccak. */
const FIRST_LOOK_CYCLES = 8192;
const LONG_ROUND_CYCLES = 2000;
const MOST_FIRST_ROUNDS = 16;

const BLOCK: Zoom = { id: 'block', label: 'A block', unit: 'block', count: 1 };

function zoomOf(unit: 'round' | 'cycle', count: number): Zoom {
  return { id: `${count}${unit === 'round' ? 'r' : ''}`, label: counted(count, unit), unit, count };
}

const measuresOf = cached((timeline: Timeline) => {
  const block = timeline.block(0);
  const rounds = block ? timeline.rounds(block) : [];
  // The very first round may be cut short, as by the DRBG's shortcut.
  const usual = rounds.at(1) ?? rounds.at(0);
  return {
    block: block ? block.end - block.start : timeline.totalCycles,
    round: usual ? usual.end - usual.start : 0,
    rounds: rounds.length,
  };
});

/** The zooms that suit these runs, widest first, and the one that `wanted` names or else a good one. */
export function zoomsFor(timelines: Timeline[], wanted?: string): { zooms: Zoom[]; zoom: Zoom } {
  const measures = timelines.map((timeline) => measuresOf(timeline));
  const longest = (key: 'block' | 'round'): number => Math.max(...measures.map((of) => of[key]));
  const fewestRounds = Math.min(...measures.map(({ rounds }) => rounds));
  const hasBlocks = timelines.every(({ blockCount }) => blockCount > 0);
  const byRound = ROUND_COUNTS.filter(
    (count) => count < fewestRounds && count * longest('round') <= MOST_CYCLES,
  );
  const byBlock = hasBlocks && longest('block') <= MOST_BLOCK_CYCLES ? [BLOCK] : [];
  const narrowest = byRound.length > 0 ? longest('round') : longest('block');
  // With nothing wider, the first count of cycles is one that holds the whole run.
  const limit = byRound.length + byBlock.length > 0 ? narrowest / 2 : 4 * narrowest;
  const byCycle = CYCLE_COUNTS.filter((count) => count < limit || count === CYCLE_COUNTS.at(-1));
  const zooms = [
    ...byBlock,
    ...byRound.map((count) => zoomOf('round', count)),
    ...byCycle.map((count) => zoomOf('cycle', count)),
  ];
  const isFirstLook = ({ unit, count }: Zoom): boolean => {
    if (unit === 'block') return byRound.length === 0 && longest('block') <= MOST_CYCLES;
    if (unit === 'cycle') return count <= FIRST_LOOK_CYCLES;
    if (longest('round') > LONG_ROUND_CYCLES) return count === 1;
    return count <= MOST_FIRST_ROUNDS && count * longest('round') <= 1.5 * FIRST_LOOK_CYCLES;
  };
  const zoom = zooms.find(({ id }) => id === wanted) ?? zooms.find(isFirstLook) ?? zooms[0];
  return { zooms, zoom };
}

type Stretch = Omit<Page, 'across'>;

/** All of the host's calls between two blocks, of which each alone would be too little to see. */
function betweenBlocks(timeline: Timeline, cycle: number): Stretch {
  let { start } = timeline.spanAt('block', cycle);
  while (start > 0 && timeline.spanAt('block', start - 1).block === NONE)
    start = timeline.spanAt('block', start - 1).start;
  return { start, end: timeline.nextStart('block', cycle, 1) };
}

function stretchAt(timeline: Timeline, { unit, count }: Zoom, cycle: number): Stretch {
  const [block, round] = [timeline.spanAt('block', cycle), timeline.spanAt('round', cycle)];
  if (block.block === NONE) return betweenBlocks(timeline, cycle);
  if (unit === 'block') return block;
  if (unit === 'cycle' || round.round === NONE) return round;
  const first = round.round - (round.round % count);
  const rounds = timeline.rounds(block).slice(first, first + count);
  return { start: rounds.at(0)?.start ?? round.start, end: rounds.at(-1)?.end ?? round.end };
}

export function pageAt(timeline: Timeline, zoom: Zoom, cycle: number): Page {
  const { start: first, end: last } = stretchAt(timeline, zoom, cycle);
  const isBlock = zoom.unit === 'block' && timeline.spanAt('block', cycle).block !== NONE;
  const most = zoom.unit === 'cycle' ? zoom.count : isBlock ? MOST_BLOCK_CYCLES : MOST_CYCLES;
  const inside = Math.max(0, Math.min(cycle, last - 1) - first);
  const start = first + inside - (inside % most);
  return {
    start,
    end: Math.min(last, start + most),
    across: Math.max(1, Math.min(most, last - first)),
  };
}
