/** What the Profile tab measures, and how it names and colours the things in it. */
import { messageProgram } from '../../../../sim/run/program.ts';
import type { TypedMessage } from '../../../../sim/input/message.ts';
import { totalOf } from '../../../../sim/profile/profile.ts';
import type { Cost, Grouping } from '../../../../sim/profile/profile.ts';
import { sampleProgram } from '../../../../sim/profile/samples.ts';
import type { Sample } from '../../../../sim/profile/samples.ts';
import type { Task } from '../../../../sim/task.ts';
import { shownName } from '../../../../sim/text/names.ts';
import type { LoadedCore } from '../runs/use-task.ts';

export interface Profile extends LoadedCore {
  typed: TypedMessage;
  bytes: number;
  samples: Sample[];
  total: Cost;
}

export function* profileCore(
  files: LoadedCore,
  typed: TypedMessage,
  message: Uint8Array,
): Task<Profile> {
  const samples = yield* sampleProgram(messageProgram(files, message));
  return { ...files, typed, bytes: message.length, samples, total: totalOf(samples) };
}

/** In the order first met, as the debugger has them, so that they get the same colours. */
export function phasesOf(profiles: readonly Profile[]): string[] {
  return [...new Set(profiles.flatMap(({ samples }) => samples.map(({ phase }) => phase)))];
}

export function labelOf(grouping: Grouping, name: string): string {
  return grouping === 'phase' || grouping === 'region' ? shownName(name) : name;
}
