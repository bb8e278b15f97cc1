/** A DRBG image's figures, as docs/drbg.md defines them. */
import { Chip } from '../chip/chip.ts';
import { deviceOf } from '../device/devices.ts';
import { RAMEND, SRAM_START } from '../device/memory-map.ts';
import { boot } from '../run/host-call.ts';
import type { Drbg, DrbgLayout } from '../image/manifest.ts';
import { runStep } from './run.ts';
import type { Step } from './steps.ts';

const NOTHING = new Uint8Array(0);

/** Kim et al. instantiate from 64 bytes. */
const PAPER_SEED: Step = {
  kind: 'instantiate',
  entropy: new Uint8Array(32),
  nonce: new Uint8Array(16),
  personalization: new Uint8Array(16),
};

/** Long enough to fill a block of any core, which is the deepest path. */
const LONG = new Uint8Array(160);
const DEEPEST_STEPS: Step[] = [
  { kind: 'reseed', entropy: LONG, additional: NOTHING },
  { kind: 'generate', bytes: 1, additional: LONG },
];

/** The stack is painted and then run on. A byte that it writes may equal one paint, but not both. */
const PAINTS = [0x55, 0xaa];

export function measureDrbg(
  image: Uint8Array,
  drbg: DrbgLayout,
): Pick<Drbg, 'cycles' | 'ramBytes'> {
  const { staticEnd, bufferBytes, inputBytes } = drbg.data;
  const chip = new Chip(deviceOf(drbg), image);
  boot(chip, drbg);

  const seeding = runStep(chip, drbg, PAPER_SEED).cycles;
  const withRequest = (bytes: number): number =>
    seeding + runStep(chip, drbg, { kind: 'generate', bytes, additional: NOTHING }).cycles;
  const cycles = { 50: withRequest(50), 100: withRequest(100), 200: withRequest(200) };

  const stackBytes = PAINTS.map((paint) => {
    const stack = chip.data.subarray(staticEnd, RAMEND + 1).fill(paint);
    for (const step of DEEPEST_STEPS) runStep(chip, drbg, step);
    return stack.length - stack.findIndex((byte) => byte !== paint);
  });
  const staticBytes = staticEnd - SRAM_START - bufferBytes - inputBytes;
  return { cycles, ramBytes: staticBytes + Math.max(...stackBytes) };
}
