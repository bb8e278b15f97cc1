import type { Core } from '../../../../sim/image/manifest.ts';
import type { Pair } from '../../../../sim/profile/locks.ts';
import { naturalRival } from '../runs/use-entry.ts';

export interface Preset {
  ids: string[];
  label: string;
}

/** The races that the catalogue suggests. */
export function presetsOf(cores: readonly Core[]): Preset[] {
  return cores.flatMap(({ id, race }) =>
    race ? { ids: [race.against, id], label: race.label } : [],
  );
}

/** A core without a rival enters its preset, if it has one. */
export function entrantsOf(
  cores: readonly Core[],
  core: Core,
  rival: Core | undefined,
): Pair<Core> {
  if (rival) return [core, rival];
  const preset = presetsOf(cores).find(({ ids }) => ids.includes(core.id))?.ids ?? [];
  const found = preset.flatMap((id) => cores.filter((each) => each.id === id));
  return found.length === 2 ? [found[0], found[1]] : [core, naturalRival(cores, core)];
}
