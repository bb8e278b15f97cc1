/** Runs avr-gcc and binutils, and reads what they print. */
import { spawnSync } from 'node:child_process';
import { readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../sim/errors.ts';
import type { LinkedSymbol, SourceFile, SourcePosition } from '../../sim/image/debug-info.ts';

export const FIRMWARE_FOLDER = realpathSync(path.join(import.meta.dirname, '..'));

const FLAGS = ['-mmcu=atmega128', '-DIMAGE', '-O2', '-std=gnu11', '-Wall', '-Wextra', '-Werror'];

function run(tool: string, args: string[], input?: string): string {
  const result = spawnSync(tool, args, {
    cwd: FIRMWARE_FOLDER,
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  });
  if (result.error) {
    throw new Error(
      `Cannot run ${tool} (${messageOf(result.error)}). Install Debian's gcc-avr and avr-libc.`,
    );
  }
  // A warning from the assembler, such as a constant out of range, is as bad as an error.
  if (result.status !== 0 || result.stderr !== '')
    throw new Error(`${tool} failed:\n${result.stderr}`);
  return result.stdout;
}

function relativePath(file: string): string {
  return path.relative(FIRMWARE_FOLDER, path.resolve(FIRMWARE_FOLDER, file));
}

function flagsWith(defines: string[]): string[] {
  return [...FLAGS, ...defines.map((name) => `-D${name}`)];
}

export function link(sources: string[], elf: string, defines: string[] = []): void {
  // Plain -g would give STABS. Only C needs the libraries, for wide shifts and memcpy.
  run('avr-gcc', [
    ...flagsWith(defines),
    '-gdwarf-2',
    '-nostdlib',
    ...sources,
    '-lc',
    '-lgcc',
    '-o',
    elf,
  ]);
}

/** What the preprocessor prints for an assembly source. */
export function preprocess(chip: string, flags: string[], source: string): string {
  return run('avr-gcc', [`-mmcu=${chip}`, '-E', ...flags, '-x', 'assembler-with-cpp', '-'], source);
}

export function hexOf(elf: string): string {
  const hex = `${elf}.hex`;
  run('avr-objcopy', ['-O', 'ihex', '-j', '.text', '-j', '.data', elf, hex]);
  return readFileSync(hex, 'utf8');
}

export function symbolsOf(elf: string): LinkedSymbol[] {
  return Array.from(
    run('avr-nm', [elf]).matchAll(/^([0-9a-f]+) (\S) (\S+)$/gm),
    ([, value, type, name]) => ({
      name,
      value: parseInt(value, 16),
      inFlash: type.toLowerCase() === 't',
    }),
  );
}

/** The source line of every word of flash. */
export function positionsOf(elf: string, imageBytes: number): SourcePosition[] {
  const addresses = Array.from({ length: Math.ceil(imageBytes / 2) }, (_, word) => 2 * word);
  const answers = run(
    'avr-addr2line',
    ['-e', elf],
    addresses.map((at) => at.toString(16)).join('\n'),
  ).split('\n');
  return addresses.map((byteAddress, index) => {
    const [, file = '', line = '0'] = /^(.*):(\d+)/.exec(answers[index]) ?? [];
    return { byteAddress, path: relativePath(file), line: Number(line) };
  });
}

/** The translation units and all of our files that they include. */
export function sourceFilesOf(sources: string[], defines: string[] = []): SourceFile[] {
  const rules = run('avr-gcc', [...flagsWith(defines), '-MM', ...sources]).split(/[\s\\]+/);
  const paths = new Set(
    rules.filter((word) => word !== '' && !word.endsWith(':')).map(relativePath),
  );
  return Array.from(paths, (file) => ({
    path: file,
    text: readFileSync(path.join(FIRMWARE_FOLDER, file), 'utf8'),
  }));
}
