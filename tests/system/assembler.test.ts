/** The assembler against avr-gcc, avr-objcopy and avr-nm. */
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { FIRMWARE_FOLDER, symbolsOf } from '../../firmware/tools/toolchain.ts';
import { formatHex } from '../../sim/image/hex-writer.ts';
import { parseHex } from '../../sim/image/hex.ts';
import { avrhash, scratch } from '../cli/run.ts';
import { ACCEPTED, lines, UNSUPPORTED, WRONG } from '../sim/assembler/cases.ts';
import { assembled, succeeded } from '../support/assembly.ts';
import { randomProgram } from '../support/random-assembly.ts';

const PROGRAMS = 100;
const SEED = process.env.SEED ?? '128';

/** `complaint` is empty if there was neither an error nor a warning. */
function avrGcc(file: string, ...flags: string[]) {
  const at = scratch();
  const args = ['-mmcu=atmega128', '-nostdlib', ...flags, file, '-o', at('out.elf')];
  return {
    complaint: spawnSync('avr-gcc', args, { encoding: 'utf8' }).stderr,
    symbols: () => symbolsOf(at('out.elf')),
    hex: () => {
      execFileSync('avr-objcopy', ['-O', 'ihex', at('out.elf'), at('out.hex')]);
      return readFileSync(at('out.hex'), 'utf8');
    },
  };
}

const avrGccOn = (source: string) => avrGcc(scratch({ 'main.S': source })('main.S'));

function ownSymbols(symbols: ReturnType<typeof symbolsOf>) {
  const own = symbols.filter(({ name }) => !name.startsWith('_'));
  return Object.fromEntries(own.map(({ name, ...rest }) => [name, rest]));
}

test.each(Array.from({ length: PROGRAMS }, (_, index) => `${SEED}.${index}`))(
  'random program %s has the same HEX file and symbols',
  (seed) => {
    const source = randomProgram(seed);
    const theirs = avrGccOn(source);
    expect(theirs.complaint).toBe('');
    const { image, landmarks, symbols } = succeeded(assembled(source));
    expect(ownSymbols(symbols)).toEqual(ownSymbols(theirs.symbols()));
    expect(formatHex(image, landmarks)).toBe(theirs.hex());
  },
);

test.each(ACCEPTED)('avr-gcc gives the expected image for %j', (source, image) => {
  const theirs = avrGccOn(lines(source));
  expect(theirs.complaint).toBe('');
  expect(Buffer.from(parseHex(theirs.hex())).toString('hex')).toBe(image);
});

test.each(WRONG)('avr-gcc objects to %j too', (source) => {
  expect(avrGccOn(lines(source)).complaint).not.toBe('');
});

test.each(UNSUPPORTED)('avr-gcc takes %j', (source) => {
  expect(avrGccOn(lines(source)).complaint).toBe('');
});

async function expectSameFile(file: string, ...flags: string[]) {
  const output = scratch()('out.hex');
  const result = await avrhash(['asm', ...flags, file, '-o', output]);
  expect(result).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(readFileSync(output, 'utf8')).toBe(avrGcc(file, ...flags).hex());
}

test.each([
  ['nothing', ''],
  ['data alone', '.data¦.byte 1'],
  ['data across 64 KB', '.skip 0xfff6, 1¦.data¦.skip 40, 2'],
  ['a full flash', '.skip 0x1fffe, 1¦.data¦.byte 2'],
  ['an entry point', '.skip 0x10002¦.global start¦start: ret'],
  ['an entry point in RAM', '.data¦.global start¦start: .byte 1'],
  ['a local label called start', 'nop¦start: ret'],
])("avrhash asm writes avr-objcopy's file for %s", async (_, source) => {
  await expectSameFile(scratch({ 'main.S': lines(source) })('main.S'));
});

test.each([[['-DIMAGE']], [[]]])('avrhash asm %j does so for a core', async (flags) => {
  await expectSameFile(path.join(FIRMWARE_FOLDER, 'keccak/sha3-256-fast.S'), ...flags);
});
