/** What the present block, round and phase cost, in the words beside the timeline's tracks. */
import type { Recording } from '../../../sim/debugger/recording.ts';
import { blockCyclesOf } from '../../../sim/debugger/span-costs.ts';
import type { Level } from '../../../sim/debugger/timeline.ts';
import { makesTag } from '../../../sim/run/program.ts';
import { NONE } from '../../../sim/run/scene.ts';
import { sum } from '../../../sim/sum.ts';
import { counted, grouped } from '../../../sim/text/numbers.ts';

function withRate(text: string, cycles: number, bytes: number): string {
  return bytes > 0 ? `${text}, ${grouped(cycles / bytes)} a byte` : text;
}

/** Between blocks it is the whole run's cost. A run or block that was cut short has no such figure. */
function blockText(recording: Recording, cycle: number, blockBytes: number): string {
  const { timeline, program, stop, isCutShort } = recording;
  const span = timeline.spanAt('block', cycle);
  const isWhole = !stop && !isCutShort;
  if (span.block !== NONE && (isWhole || span.end < timeline.totalCycles)) {
    const cycles = blockCyclesOf(recording, span);
    return withRate(`${counted(cycles, 'cycle')} with CALL`, cycles, blockBytes);
  }
  if (!isWhole || timeline.blockCount === 0) return '';
  const update = makesTag(program) ? 'hmac_update' : 'update';
  const updates = program.calls.filter(({ name }) => name === update);
  const bytes = sum(updates.map(({ input }) => input?.bytes.length ?? 0));
  const whole = `Run: ${counted(timeline.blockCount, 'block')}, ${counted(timeline.totalCycles, 'cycle')}`;
  return withRate(whole, timeline.totalCycles, bytes);
}

export function costTexts(
  recording: Recording,
  cycle: number,
  blockBytes = 0,
): Record<Level, string> {
  const round = recording.timeline.spanAt('round', cycle);
  const phase = recording.timeline.spanAt('phase', cycle);
  return {
    block: blockText(recording, cycle, blockBytes),
    round: round.round === NONE ? '' : counted(round.end - round.start, 'cycle'),
    phase: counted(phase.end - phase.start, 'cycle'),
  };
}
