/** The DRBG outside our emulator: on simavr, and linked as libraries. */
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { DRBGS as ENTRIES } from '../../firmware/drbg/images.ts';
import { FIRMWARE_FOLDER } from '../../firmware/tools/toolchain.ts';
import { DEFAULT_DEVICE } from '../../sim/device/devices.ts';
import { runStep } from '../../sim/drbg/run.ts';
import { stepCalls } from '../../sim/drbg/steps.ts';
import { scratch } from '../cli/run.ts';
import { imageOf } from '../support/cores.ts';
import {
  drbgMachine,
  DRBGS,
  generate,
  instantiate,
  reseed,
  UNINSTANTIATE,
} from '../support/drbgs.ts';
import { Script, Simavr, sramChecksum } from './simavr/simavr.ts';

const simavr = new Simavr();
afterAll(() => simavr.dispose());

test.each(DRBGS)('$id leaves the same SRAM after the same cycles on simavr', async (drbg) => {
  const steps = [instantiate(), generate(100, 20), reseed(150), generate(1030), UNINSTANTIATE];
  const script = new Script(DEFAULT_DEVICE, imageOf(drbg));
  script.runUntil(drbg.code.ready);
  script.report();
  for (const step of steps) {
    for (const call of stepCalls(drbg, step)) script.call(call);
    script.report();
  }

  const machine = await drbgMachine(drbg);
  const ours = steps.map((step) => [runStep(machine, drbg, step).cycles, sramChecksum(machine)]);
  expect(
    simavr
      .run(script)
      .slice(1)
      .map(({ cycles, checksum }) => [cycles, checksum]),
  ).toEqual(ours);
});

test('all DRBGs and a plain core link into one C++ program', () => {
  const entries = ENTRIES.filter(({ shortcut }) => !shortcut);
  const calls = entries
    .map(({ core }) => `${core.replaceAll('-', '_')}_drbg`)
    .map((name) => `{ ${name}_ctx ctx; ${name}_uninstantiate(&ctx); }`);
  const header = path.join(FIRMWARE_FOLDER, 'drbg/drbg.h');
  const at = scratch({ 'main.cpp': `#include "${header}"\nint main() { ${calls.join('\n')} }` });
  const sources = [
    at('main.cpp'),
    'keccak/sha3-256-chain.S',
    ...entries.flatMap((entry) => entry.sources),
  ];
  const flags = ['-mmcu=atmega2560', '-Os', '-Wall', '-Werror', '-DDRBG_SHORTCUT'];
  execFileSync('avr-gcc', [...flags, ...sources, '-o', at('main.elf')], { cwd: FIRMWARE_FOLDER });

  const symbols = execFileSync('avr-nm', [at('main.elf')], { encoding: 'utf8' });
  expect(symbols.match(/ T \w+_drbg_generate$/gm)).toHaveLength(entries.length);
  expect(symbols).toMatch(/ T sha3_256_chain_hash$/m);
});
