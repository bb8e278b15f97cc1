/**
 * What the lab's assembler needs of avr-gcc and avr-libc: the macros that the compiler predefines for
 * each chip, and the headers that an assembly source can include.
 */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { logicalLines } from '../../sim/assembler/preprocess/c-lexer.ts';
import { DEVICES } from '../../sim/device/devices.ts';
import { FIRMWARE_FOLDER, preprocess } from './toolchain.ts';

export const GENERATED_FOLDER = path.join(FIRMWARE_FOLDER, '../sim/assembler/generated');

/** With what these include, all of avr-libc's headers that give an assembly source no C code. */
export const HEADERS = [
  'avr/io.h',
  'avr/eeprom.h',
  'avr/interrupt.h',
  'avr/signature.h',
  'compat/twi.h',
  'util/parity.h',
  'util/setbaud.h',
  'stdio.h',
  'stdlib.h',
];

/** util/setbaud.h needs these. */
export const CLOCK_FLAGS = ['-DF_CPU=16000000', '-DBAUD=9600'];

/** The headers of newer chips are under this licence, which they name and do not quote. */
const APACHE_LICENCE = '/usr/share/common-licenses/Apache-2.0';

function predefinedMacros(): object {
  const lists = DEVICES.map(({ id }) =>
    preprocess(id, ['-dM'], '').replaceAll('#define ', '').trimEnd().split('\n').sort(),
  );
  const common = lists[0].filter((line) => lists.every((list) => list.includes(line)));
  const own = lists.map((list) => list.filter((line) => !common.includes(line)));
  return { common, chips: Object.fromEntries(DEVICES.map(({ id }, index) => [id, own[index]])) };
}

/** A header's opening comment, which is its copyright notice and licence, and then its directives. */
function condensed(text: string): string[] {
  const notice = /\/\*(?:(?!\*\/).)*?Copyright.*?\*\//s.exec(text)?.[0].split(/\r?\n/) ?? [];
  const lines = Array.from(logicalLines(text), (line) => line.text.trim().replace(/\s+/g, ' '));
  return [...notice, ...lines.filter((line) => line.startsWith('#'))];
}

function systemHeaders(): object {
  const source = HEADERS.map((name) => `#include <${name}>\n`).join('');
  const files = DEVICES.flatMap(
    ({ id }) => preprocess(id, ['-M', ...CLOCK_FLAGS], source).match(/\S+\.h\b/g) ?? [],
  );
  const named = [...new Set(files)].map((file): [string, string[]] => [
    file.replace(/.*\/include\//, ''),
    condensed(readFileSync(file, 'utf8')),
  ]);
  return {
    headers: Object.fromEntries(named.sort(([left], [right]) => (left < right ? -1 : 1))),
    apacheLicence: readFileSync(APACHE_LICENCE, 'utf8').split('\n'),
  };
}

/** The contents of each file of `GENERATED_FOLDER`. */
export function buildHeaders(): Record<string, string> {
  const json = (value: object): string => `${JSON.stringify(value, null, 1)}\n`;
  return { 'predefined.json': json(predefinedMacros()), 'avr-libc.json': json(systemHeaders()) };
}
