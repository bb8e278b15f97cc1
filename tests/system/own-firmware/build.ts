/** Builds the programs of this folder as a user would. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';

export const HIGH_SECTION = '-Wl,--section-start=.high=0x7100';

const folder = mkdtempSync(path.join(tmpdir(), 'avrhash-own-'));
afterAll(() => rmSync(folder, { recursive: true }));
let count = 0;

export function tool(name: string, args: string[], input?: string) {
  return execFileSync(name, args, { cwd: import.meta.dirname, encoding: 'utf8', input });
}

export function newFile() {
  return path.join(folder, `${count++}.elf`);
}

export function sourceOf(name: string) {
  return readFileSync(path.join(import.meta.dirname, name), 'utf8');
}

/** Gives the ELF file's path. `flags` name the sources, unless `input` is the source. */
export function build(flags: string[], input?: string) {
  const elf = newFile();
  const chip = flags.some((flag) => flag.startsWith('-mmcu')) ? [] : ['-mmcu=atmega128'];
  tool('avr-gcc', [...chip, '-Os', ...flags, ...(input ? ['-'] : []), '-o', elf], input);
  return elf;
}

export function assemble(source: string, ...flags: string[]) {
  return build([...flags, '-nostdlib', '-x', 'assembler'], source);
}

export function objcopy(elf: string, ...flags: string[]) {
  const copy = newFile();
  tool('avr-objcopy', [...flags, elf, copy]);
  return copy;
}

export function hexOf(elf: string) {
  return objcopy(elf, '-O', 'ihex', '-R', '.eeprom', '-R', '.fuse', '-R', '.lock');
}

export function lineWith(name: string, text: string) {
  return (
    sourceOf(name)
      .split('\n')
      .findIndex((line) => line.includes(text)) + 1
  );
}
