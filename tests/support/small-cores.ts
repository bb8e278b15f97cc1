/** The `-small` cores, and their builds for the chips that their limits name. */
import { buildForChip } from '../../sim/core/build.ts';
import { deviceOf } from '../../sim/device/devices.ts';
import type { Core } from '../../sim/image/manifest.ts';
import { SMALL_LIMITS } from '../firmware/limits.ts';
import { CORES, debugOf, imageOf } from './cores.ts';

export const SMALL_CORES = CORES.filter(({ id }) => id.endsWith('-small'));

/** Each core with each chip of its paper. */
export const ON_PAPER_CHIPS = SMALL_CORES.flatMap((shipped) =>
  (SMALL_LIMITS[shipped.id]?.chips ?? []).map((chip) => ({ id: shipped.id, shipped, chip })),
);

/** The build refuses any instruction that the chip lacks, and a core that leaves no buffer. */
export function builtFor(shipped: Core, chip: string) {
  const files = { core: shipped, image: imageOf(shipped), debug: debugOf(shipped) };
  const built = buildForChip(files, deviceOf({ chip }));
  return { ...built, core: { ...shipped, ...built.core } };
}
