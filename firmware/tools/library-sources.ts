/** Copies `firmware/library/` to where `sim/` can import it, since no core's sources include it. */
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { FIRMWARE_FOLDER } from './toolchain.ts';

export const LIBRARY_JSON = path.join(FIRMWARE_FOLDER, '../sim/core/generated/library.json');

/** Texts by path, with the common macros that an export's copy of them needs. */
export function librarySourcesJson(): string {
  const own = readdirSync(path.join(FIRMWARE_FOLDER, 'library')).sort();
  const paths = [
    'common/avr.inc',
    'common/flash-tables.inc',
    ...own.map((name) => `library/${name}`),
  ];
  const texts = paths.map((file) => [file, readFileSync(path.join(FIRMWARE_FOLDER, file), 'utf8')]);
  return `${JSON.stringify(Object.fromEntries(texts), null, 2)}\n`;
}
