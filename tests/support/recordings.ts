import { messageProgram } from '../../sim/core/hash-calls.ts';
import { record } from '../../sim/debugger/recording.ts';
import { finish } from '../../sim/task.ts';
import { coreById, debugOf, imageOf } from './cores.ts';

export function programOf(id: string, message: Uint8Array | string, outputBytes?: number) {
  const core = coreById(id);
  const bytes = typeof message === 'string' ? new TextEncoder().encode(message) : message;
  return messageProgram({ core, image: imageOf(core), debug: debugOf(core) }, bytes, outputBytes);
}

export function recordingOf(id: string, message: Uint8Array | string, outputBytes?: number) {
  return finish(record(programOf(id, message, outputBytes)));
}
