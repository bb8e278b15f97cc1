import { afterAll, expect, test } from 'vitest';
import { Chip } from '../../sim/chip/chip.ts';
import { buildOrRefuse } from '../../sim/core/build.ts';
import { Hasher } from '../../sim/core/hasher.ts';
import { deviceOf, DEVICES, hasFeature } from '../../sim/device/devices.ts';
import { boot } from '../../sim/run/host-call.ts';
import { toHex } from '../../sim/text/numbers.ts';
import { coreById, CORES, imageOf, seededBytes } from '../support/cores.ts';
import { editedSources, RELATIVE_CALLS } from '../support/edits.ts';
import { ENGINES } from '../support/engines.ts';
import { builtFor, ON_PAPER_CHIPS } from '../support/small-cores.ts';
import { Simavr } from './simavr/simavr.ts';

const simavr = new Simavr();
afterAll(() => simavr.dispose());

function expectAgreement({ core, image }) {
  const block = core.blockBytes;
  // Padding spills into another block 8 or 16 bytes before the edge, or at it.
  const lengths = [0, 3, block - 17, block - 16, block - 9, block - 8, block - 1, block, block + 1];
  const messages = [...new Set([...lengths, 1024 + block + 5])]
    .filter((length) => length >= 0)
    .map((length) => seededBytes(length, length));

  const chip = new Chip(deviceOf(core), image);
  boot(chip, core);
  const ours = messages.map((message) => new Hasher(chip, core).update(message).final());
  const theirs = simavr.hash(core, image, messages);
  expect(ours.map(({ digest, cycles }) => [toHex(digest), cycles])).toEqual(
    theirs.map(({ bytes, cycles }) => [toHex(bytes), cycles]),
  );
}

test.each(CORES)('$id gives the same digests and cycles on simavr', (core) => {
  expectAgreement({ core, image: imageOf(core) });
});

test.each(ON_PAPER_CHIPS)('$id does so on the $chip', ({ shipped, chip }) => {
  expectAgreement(builtFor(shipped, chip));
});

/** Between them: multiplication, tables in aligned SRAM and in flash, and far calls. */
const SAMPLE = ['sha512-rotate', 'sha3-256-fast', 'blake256-asm', 'groestl256-asm', 'sha256-asm'];

test.each([
  ...DEVICES.filter((device) => hasFeature(device, 'jmp')).flatMap((device) =>
    SAMPLE.map((id) => ({ id, device })),
  ),
  { id: 'sha3-256-chain', device: DEVICES.find(({ id }) => id === 'attiny85') },
])('$id built for the $device.name does so too, on both engines', async ({ id, device }) => {
  const sources = editedSources(id, hasFeature(device, 'jmp') ? [] : [RELATIVE_CALLS]);
  const { core, image } = buildOrRefuse(coreById(id), sources, device);
  const messages = [0, core.blockBytes - 1, 300].map((length) => seededBytes(length, length));
  const theirs = simavr.hash(core, image, messages);
  for (const engine of ENGINES) {
    const machine = await engine.load(device, image);
    boot(machine, core);
    const ours = messages.map((message) => new Hasher(machine, core).update(message).final());
    expect(ours.map(({ digest, cycles }) => [toHex(digest), cycles])).toEqual(
      theirs.map(({ bytes, cycles }) => [toHex(bytes), cycles]),
    );
  }
});
