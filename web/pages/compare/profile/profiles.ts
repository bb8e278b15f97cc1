/** What the Profile tab measures, and how it names and colours the things in it. */
import type { Params } from '../../../../sim/text/link.ts';
import { totalOf } from '../../../../sim/profile/profile.ts';
import type { Cost, Grouping } from '../../../../sim/profile/profile.ts';
import type { Sample } from '../../../../sim/profile/samples.ts';
import { shownName } from '../../../../sim/text/names.ts';
import type { Core } from '../../../../sim/image/manifest.ts';
import type { RunOptions } from '../../../state/background/workers.ts';
import { loadCore } from '../../../state/catalogue/downloads.ts';
import type { LoadedCore } from '../../../state/catalogue/downloads.ts';
import { linkedOutputBytes } from '../../../state/link/job.ts';
import { workers } from '../runs/workers.ts';

export interface Profile extends LoadedCore {
  input: Params;
  bytes: number;
  outputBytes: number;
  samples: Sample[];
  total: Cost;
}

export async function profileCore(
  core: Core,
  input: Params,
  message: Uint8Array,
  watch: RunOptions,
): Promise<Profile> {
  const outputBytes = linkedOutputBytes(core, input.length);
  const files = await loadCore(core);
  const samples = await workers.run('profile', [files, message, outputBytes], watch);
  return { ...files, input, bytes: message.length, outputBytes, samples, total: totalOf(samples) };
}

/** In the order first met, as the debugger has them, so that they get the same colours. */
export function phasesOf(profiles: readonly Profile[]): string[] {
  return [...new Set(profiles.flatMap(({ samples }) => samples.map(({ phase }) => phase)))];
}

export function labelOf(grouping: Grouping, name: string): string {
  return grouping === 'phase' || grouping === 'region' ? shownName(name) : name;
}
