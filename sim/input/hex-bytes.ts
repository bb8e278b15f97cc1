/** Reads bytes written in hex as people paste them: from dumps, C arrays and string escapes. */
import { InputError } from '../errors.ts';
import { counted, hexDigits } from '../text/numbers.ts';
import { dumpDigits } from './hex-dump.ts';

/** Separators, then a group of digits with its prefix, if any. */
const GROUP = /[\s,:;{}[\]"'-]*(0x|\\x)?([0-9a-f]*)/iy;

function positionIn(text: string, index: number): string {
  const before = text.slice(0, index).split('\n');
  const position = `position ${before[before.length - 1].length + 1}`;
  return text.includes('\n') ? `line ${before.length}, ${position}` : position;
}

function refuseCharacter(text: string, index: number): never {
  const codePoint = text.codePointAt(index) ?? 0;
  const character = String.fromCodePoint(codePoint);
  const shown = /\p{C}/u.test(character)
    ? `U+${hexDigits(codePoint, 4).toUpperCase()}`
    : `"${character}"`;
  throw new InputError(`${shown} at ${positionIn(text, index)} is not a hex digit.`);
}

function plainDigits(text: string): string {
  const groups: string[] = [];
  // Half a byte whose other half may follow after a line break, as in a wrapped dump.
  let odd: { index: number; digits: number } | undefined;

  const refuseOdd = ({ index, digits }: NonNullable<typeof odd>): never => {
    const where = positionIn(text, index);
    throw new InputError(
      `The hex at ${where} has an odd length, ${counted(digits, 'digit')}. Each byte takes two.`,
    );
  };

  for (let index = 0; index < text.length; index = GROUP.lastIndex) {
    GROUP.lastIndex = index;
    const [whole, prefix = '', digits] = GROUP.exec(text) as unknown as [
      string,
      string | undefined,
      string,
    ];
    const start = GROUP.lastIndex - digits.length - prefix.length;
    if (digits === '') {
      if (GROUP.lastIndex < text.length && (whole === '' || /\w/.test(text[GROUP.lastIndex]))) {
        refuseCharacter(text, GROUP.lastIndex);
      }
      if (prefix)
        throw new InputError(`"${prefix}" at ${positionIn(text, start)} has no digits after it.`);
      continue;
    }
    // A stray character cuts a group short; it is the cause, and the odd length only follows.
    const next = text.charAt(GROUP.lastIndex);
    if (/[\p{L}\p{N}]/u.test(next)) refuseCharacter(text, GROUP.lastIndex);

    if (odd && (prefix || !/^[ \t]*[\r\n]\s*$/.test(text.slice(index, start)))) refuseOdd(odd);
    const group = prefix && digits.length === 1 ? `0${digits}` : digits;
    const run = { index: odd?.index ?? start, digits: (odd?.digits ?? 0) + group.length };
    odd = run.digits % 2 === 1 ? run : undefined;
    if (odd && prefix) refuseOdd(odd);
    groups.push(group);
  }
  if (odd) refuseOdd(odd);
  return groups.join('');
}

export function parseHexBytes(text: string): Uint8Array {
  const digits = dumpDigits(text) ?? plainDigits(text);
  return Uint8Array.from({ length: digits.length / 2 }, (_, index) =>
    parseInt(digits.slice(2 * index, 2 * index + 2), 16),
  );
}
