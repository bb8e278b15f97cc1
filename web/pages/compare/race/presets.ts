import type { Core } from '../../../../sim/image/manifest.ts';
import type { Pair } from '../../../../sim/profile/locks.ts';
import { naturalRival } from '../runs/use-entry.ts';

export const PRESETS = [
  { ids: ['sha512-rotate', 'sha512-walk'], label: 'Rotate vs walk' },
  { ids: ['sha3-256-standard', 'sha3-256-chain'], label: 'Standard vs chain' },
  { ids: ['sha3-256-chain', 'sha3-256-fast'], label: 'Chain vs fast' },
];

/** A core without a rival enters its preset, if it has one. */
export function entrantsOf(
  cores: readonly Core[],
  core: Core,
  rival: Core | undefined,
): Pair<Core> {
  if (rival) return [core, rival];
  const preset = PRESETS.find(({ ids }) => ids.includes(core.id))?.ids ?? [];
  const found = preset.flatMap((id) => cores.filter((each) => each.id === id));
  return found.length === 2 ? [found[0], found[1]] : [core, naturalRival(cores, core)];
}
