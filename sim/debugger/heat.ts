/** How often each byte has been loaded and stored. */
import { DATA_BYTES } from '../device/memory-map.ts';
import { replayTo } from './recording.ts';
import type { Recording } from './recording.ts';
import type { Span } from './timeline.ts';
import { dataUse, READ, WRITE } from './touches.ts';

/** The loads and stores of a span, in order. Lighter than a trace, so that it can hold a block. */
export interface AccessLog {
  cycles: number[];
  addresses: number[];
  uses: number[];
}

export interface Heat {
  reads: Uint32Array;
  writes: Uint32Array;
}

export function logAccesses(
  recording: Recording,
  { start, end }: Pick<Span, 'start' | 'end'>,
): AccessLog {
  const log: AccessLog = { cycles: [], addresses: [], uses: [] };
  const runner = replayTo(recording, start);
  for (;;) {
    const { cycle, nextInstruction } = runner;
    if (cycle >= end || !runner.step()) return log;
    if (!nextInstruction) continue;
    for (let offset = 0; offset < nextInstruction.dataBytes; offset++) {
      log.cycles.push(cycle);
      log.addresses.push(runner.chip.lastAccessAddress + offset);
      log.uses.push(dataUse(nextInstruction));
    }
  }
}

/** Counts the accesses that began before `cycle`. */
export function heatBefore({ cycles, addresses, uses }: AccessLog, cycle: number): Heat {
  const heat = { reads: new Uint32Array(DATA_BYTES), writes: new Uint32Array(DATA_BYTES) };
  for (let index = 0; index < cycles.length && cycles[index] < cycle; index++) {
    if (uses[index] & READ) heat.reads[addresses[index]]++;
    if (uses[index] & WRITE) heat.writes[addresses[index]]++;
  }
  return heat;
}
