/** One block of a SHA-512 core, recorded step by step. */
import { messageProgram } from '../../sim/core/hash-calls.ts';
import { record } from '../../sim/debugger/recording.ts';
import { traceSpan } from '../../sim/debugger/trace.ts';
import { finish } from '../../sim/task.ts';
import { coreById, CORES, debugOf, imageOf, seededBytes } from '../support/cores.ts';

export const FAMILY = CORES.filter(({ picture }) => picture === 'sha512');
export const MESSAGE = seededBytes(111, 'sha512');

function trace(id: string) {
  const core = coreById(id);
  const files = { core, image: imageOf(core), debug: debugOf(core) };
  const recording = finish(record(messageProgram(files, MESSAGE)));
  const { timeline } = recording;
  const block = timeline.block(0)!;
  const stretches = timeline.spans('round', block).map((span) => traceSpan(recording, span));
  return {
    recording,
    phases: timeline.spans('phase', block),
    /** The rounds, and what comes before and after them. */
    stretches,
    rounds: stretches.filter(({ span }) => span.round >= 0),
  };
}

const traces = new Map<string, ReturnType<typeof trace>>();

export function tracedBlock(id: string) {
  if (!traces.has(id)) traces.set(id, trace(id));
  return traces.get(id)!;
}
