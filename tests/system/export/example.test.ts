/** Builds exports with their own Makefile, and runs the example on simavr. */
import { describe, expect, test } from 'vitest';
import { CORES, coreById, debugOf, hashOnChip } from '../../support/cores.ts';
import { DRBGS, generate, modelOf } from '../../support/drbgs.ts';
import { exported, exportedFor, exportedWithEdit } from '../../support/exports.ts';
import { referenceHex } from '../../support/references.ts';
import { ON_PAPER_CHIPS } from '../../support/small-cores.ts';
import { printed, progmem, useWorkshop } from './workshop.ts';

const ABC = Buffer.from('abc');
const OTHER_CHIPS = ['atmega328p', 'atmega2560'];
const place = useWorkshop();

/** The first core of each folder of the firmware, and the designs that share nothing with those. */
const folderOf = (core) => debugOf(core).sources[0].path.split('/')[0];
const FOLDERS = CORES.map(folderOf);
const ON_EVERY_CHIP = [
  ...CORES.filter((_, index) => FOLDERS.indexOf(FOLDERS[index]) === index).map(({ id }) => id),
  ...['sha512-fast', 'sha3-256-fast', 'sha512-c', 'drbg-sha3-256-chain-shortcut'],
];

/** One folder serves all chips in turn, so a stale object would show. */
async function runExample(id: string, check: (lines: Record<string, string>) => void) {
  const run = place(exported(id).files);
  let labCycles = 0;
  for (const chip of ['atmega128', ...(ON_EVERY_CHIP.includes(id) ? OTHER_CHIPS : [])]) {
    const output = await run('make', '-s', 'run', `MCU=${chip}`, 'EXTRA_FLAGS=-Werror');
    const lines = printed(output);
    expect(output).not.toMatch(/warning/i);
    check(lines);
    const cycles = Number(lines.cycles);
    labCycles ||= cycles;
    // Its calls and returns move a third byte.
    if (chip === 'atmega2560') {
      expect(cycles).toBeGreaterThan(labCycles);
      expect(cycles).toBeLessThan(1.05 * labCycles);
    } else expect(cycles).toBe(labCycles);
  }
  return labCycles;
}

describe.concurrent("the example prints the right bytes and the lab's cycles", () => {
  test.each(CORES)('$id', async (core) => {
    const digest = referenceHex(core, ABC);
    const cycles = await runExample(core.id, (lines) => expect(lines.digest).toBe(digest));
    expect(cycles).toBe(hashOnChip(core, ABC).cycles);
  });

  test.each(DRBGS)('$id', async (drbg) => {
    const model = modelOf(drbg);
    model.run({
      kind: 'instantiate',
      entropy: Buffer.from('Not random: never seed like this'),
      nonce: Buffer.from('an example nonce'),
      personalization: Buffer.from('serial number 01'),
    });
    const output = model.run(generate(50)).toString('hex');
    const cycles = await runExample(drbg.id, (lines) => expect(lines.output).toBe(output));
    expect(cycles).toBe(drbg.cycles[50]);
  });
});

describe.concurrent('a small core', () => {
  const onChip = (id: string) => ON_PAPER_CHIPS.filter(({ chip }) => chip === id);

  test.each(onChip('attiny85'))(
    '$id prints its digest on the ATtiny85',
    async ({ id, shipped }) => {
      const run = place(exportedFor(id, 'attiny85').files);
      const output = await run('make', '-s', 'run', 'EXTRA_FLAGS=-Werror');
      expect(output).toContain(`digest ${referenceHex(shipped, ABC)}\n`);
    },
  );

  // simavr lacks this chip.
  test.each(onChip('atmega163'))('$id builds for the ATmega163', async ({ id }) => {
    const run = place(exportedFor(id, 'atmega163').files);
    await run('make', 'EXTRA_FLAGS=-Werror');
    expect(await run('cat', 'example.hex')).toMatch(/:00000001FF\s*$/);
  });

  test('counts its cycles on a chip without CALL', async () => {
    const core = coreById('sha256-small');
    const output = await place(exported(core.id).files)('make', '-s', 'run', 'MCU=atmega88');
    // Each of the three calls is an RCALL, which saves a cycle.
    const cycles = String(hashOnChip(core, ABC).cycles - 3);
    expect(printed(output)).toEqual({ digest: referenceHex(core, ABC), cycles });
  });
});

test('the default target builds a HEX file, and lib an archive of prefixed names', async () => {
  const run = place(exported('drbg-sha256-asm').files);
  await run('make');
  expect(await run('cat', 'example.hex')).toMatch(/:00000001FF\s*$/);
  await run('make', 'lib');
  const symbols = await run('avr-nm', '-g', '--defined-only', 'libsha256_asm_drbg.a');
  expect(symbols).toContain('T sha256_asm_drbg_generate');
  expect(symbols).not.toMatch(/ [A-Z] (?!sha256_asm_drbg_)/);
});

test('clang builds a DRBG that gives the same output', async () => {
  const run = place(exported('drbg-sha3-256-chain-shortcut').files);
  const outputOf = async (...settings: string[]) =>
    printed(await run('make', '-s', 'run', 'MCU=atmega2560', ...settings)).output;
  const expected = await outputOf();
  expect(expected).toHaveLength(100);
  expect(await outputOf('CC=clang-19 --target=avr -mno-relax -Qunused-arguments')).toBe(expected);
});

test('the header refuses the ATmega4809, which clang knows', async () => {
  const run = place(exported('sha256-asm').files);
  const built = run('clang-19', '--target=avr', '-mmcu=atmega4809', '-c', 'src/sha256_asm.S');
  await expect(built).rejects.toThrow('it is for classic AVRs');
});

test('an edit reaches the chip', async () => {
  const core = coreById('sha256-asm');
  const edit = ['common/padded-hash.inc', 'function init\n', 'function init\n    nop\n'] as const;
  const run = place(exportedWithEdit(core.id, ...edit).files);
  expect(printed(await run('make', 'run', `MCU=${'atmega128'}`))).toEqual({
    digest: referenceHex(core, ABC),
    cycles: String(hashOnChip(core, ABC).cycles + 1),
  });
});

test('a context that outgrows the header stops the build', async () => {
  const edit = ['common/block-buffer.inc', 'PENDING + BLOCK_BYTES', 'PENDING + 99'] as const;
  const run = place(exportedWithEdit('sha256-asm', ...edit).files);
  await expect(run('make')).rejects.toThrow('CONTEXT_BYTES has changed');
});

describe.concurrent('a library that does not fit says so', () => {
  test.each([
    ['sha512-c', 'atmega168', '', /it needs \d+ bytes of RAM/],
    ['sha3-256-fast', 'atmega88', '', /it needs \d+ bytes of flash/],
    ['sha256-asm', 'attiny1634', '', /it needs MUL and CALL/],
    ['ascon-hash256-small', 'attiny2313', '', /it needs MOVW and a 16-bit stack pointer/],
    ['sha512-walk', 'atmega328p', '.section .bss\n.skip 940\n', /bytes of RAM for the stack/],
    ['sha512-walk', 'atmega328p', progmem(30_000), /larger than the flash/],
    ['sha256-asm', 'atxmega128a1', '', /it is for classic AVRs/],
  ])('%s on the %s, case %#', async (id, chip, ballast, cause) => {
    const { name, files } = exported(id);
    const example = `${files['extras/example.c']}__asm__(${JSON.stringify(`${ballast}.text`)});\n`;
    const made = place(files, { 'extras/example.c': example })('make', `MCU=${chip}`);
    await expect(made).rejects.toThrow(new RegExp(`${name} does not fit.*${cause.source}`));
  });
});

test('an example that leaves the first 64 KB is right, or refused if it was told to stay', async () => {
  const core = CORES.find(({ id }) => id === 'sha256-asm');
  const run = place(exported(core.id).files);
  const high = 'EXTRA_FLAGS=-Wl,--section-start=.text=0x1e000';
  await run('make', '-s', high);
  expect(await run('avr-objdump', '-d', 'example.elf')).toContain('elpm');
  await expect(run('make', '-s', high, 'WITHIN_64_KB=1')).rejects.toThrow('goes beyond');
});
