/** The one way in for a user's own firmware. Content tells ELF from HEX; the name does not count. */
import { InputError } from '../errors.ts';
import { decodeText } from '../text/decode.ts';
import { checkLimit, LIMITS } from '../input/limits.ts';
import { buildDebugInfo } from './debug-info.ts';
import type { DebugInfo } from './debug-info.ts';
import { elfDebugInfo } from './elf-debug.ts';
import type { SourceTextOf } from './elf-debug.ts';
import { isElf, readElf } from './elf.ts';
import type { Elf } from './elf.ts';
import { parseHex } from './hex.ts';

export interface UserImage {
  /** Flash up to its last programmed byte. */
  image: Uint8Array;
  /** A source whose text nobody gave has an empty one. A HEX file has no sources or labels. */
  debug: DebugInfo;
  /** Undefined for a HEX file. */
  elf?: Pick<Elf, 'symbols' | 'staticEnd'>;
  /** Something in the file could not be used; fit to show as it is. */
  notice?: string;
}

const LOOKALIKES: [start: RegExp, what: string][] = [
  [/^$/, 'This file is empty'],
  [/^!<arch>/, 'This is a library archive'],
  [/^S[0-3][0-9a-f]{8}/i, 'This is a Motorola S-record file'],
  [/^PK\p{Cc}/u, 'This is a zip archive'],
];

function readHex(file: Uint8Array): UserImage {
  const text = decodeText(file);
  // A record on any line makes it HEX, so that a stray line above it is refused by its number.
  if (!/^[ \t]*:[0-9a-f]{2}/im.test(text)) {
    const what = LOOKALIKES.find(([start]) => start.test(text.trim()))?.[1];
    throw new InputError(`${what ?? 'This is not firmware'}. Give an ELF or an Intel HEX file.`);
  }
  return { image: parseHex(text), debug: buildDebugInfo([], [], []) };
}

function readLinked(file: Uint8Array, sourceTextOf: SourceTextOf): UserImage {
  const elf = readElf(file);
  const { image, symbols, staticEnd } = elf;
  return { image, elf: { symbols, staticEnd }, ...elfDebugInfo(elf, sourceTextOf) };
}

/** Throws an InputError that says what is wrong with the file, or what else it is. */
export function readUserImage(
  file: Uint8Array,
  sourceTextOf: SourceTextOf = () => undefined,
): UserImage {
  checkLimit(LIMITS.image, file.length);
  const loaded = isElf(file) ? readLinked(file, sourceTextOf) : readHex(file);
  if (loaded.image.length === 0) throw new InputError('This file puts nothing into flash.');
  return loaded;
}
