/** `bench` for a user's core, which may have no block function, a small buffer and any start-up. */
import { Chip } from '../chip/chip.ts';
import { messageCycles, roundedTo, USUAL_BYTES } from '../compare/bench.ts';
import type { Bench } from '../compare/bench.ts';
import { deviceOf } from '../device/devices.ts';
import { boot } from '../run/host-call.ts';
import type { UnmeasuredCore } from '../image/manifest.ts';
import { measuredCore } from './user-core.ts';

export function benchUserCore(core: UnmeasuredCore, image: Uint8Array): Bench {
  const { id, blockBytes, blockCycles, cycles500, flashBytes, ramBytes } = measuredCore(
    core,
    image,
  );
  const chip = new Chip(deviceOf(core), image);
  boot(chip, core);
  const furtherBytes = blockBytes * Math.ceil(USUAL_BYTES / blockBytes);
  const furtherCycles = messageCycles(chip, core, USUAL_BYTES + furtherBytes) - cycles500;
  const longCyclesPerByte = roundedTo(furtherCycles / furtherBytes, 1);
  const cycles = { [USUAL_BYTES]: cycles500 };
  return { id, blockCycles, cycles, longCyclesPerByte, flashBytes, ramBytes };
}
