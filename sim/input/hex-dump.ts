/**
 * Lines from `xxd`, `hexdump` or `od` start with offsets, which look like data and are not. A dump
 * is read if its text column confirms the bytes. Any other is refused, since it may hold swapped
 * words or leave lines out.
 */
import { InputError } from '../errors.ts';

interface Row {
  offset: string;
  /** Such as the colon that `xxd` writes. */
  separator: string;
  rest: string;
  /** The groups of hex digits that the rest starts with. */
  groups: string[];
}

function rowOf(line: string): Row | undefined {
  const found = /^\s*(?:0x)?([0-9a-f]{4,16})(:[ \t]+| - |[ \t]+|$)(.*)$/is.exec(line);
  if (!found) return undefined;
  const [, offset, separator, rest] = found;
  const words = rest.split(/\s+/, 256);
  const end = words.findIndex((word) => !/^([0-9a-f]{2}){1,8}$/i.test(word));
  return { offset, separator, rest, groups: end < 0 ? words : words.slice(0, end) };
}

function startsDump({ offset, separator, rest, groups }: Row, next: Row | undefined): boolean {
  if (groups.length === 0) return false;
  if (separator.startsWith(':') || rest.includes('|')) return true;
  // Groups of one width are data, even if they count up.
  if (offset.length <= groups[0].length) return false;
  if (/^0{6,}$/.test(offset) && groups.length > 1) return true;
  const stepIn = (radix: number): number =>
    parseInt(next?.offset ?? '', radix) - parseInt(offset, radix);
  const rowBytes = groups.join('').length / 2;
  return next?.offset.length === offset.length && [16, 8, 10].map(stepIn).includes(rowBytes);
}

/** A row's hex digits, if its text column shows those very bytes. */
function confirmedDigits({ separator, rest }: Row): string | undefined {
  // `xxd` has its text column after two spaces, and `hexdump` between bars.
  const columns = separator.startsWith(':')
    ? /^([0-9a-f ]+?)(?: {2}(.*))?$/i
    : /^([0-9a-f ]+)\|(.*)\|$/i;
  const found = columns.exec(rest);
  const digits = found?.[1].replaceAll(' ', '') ?? '';
  const shown = digits.replace(/../g, (pair) => {
    const byte = parseInt(pair, 16);
    return byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '.';
  });
  const isConfirmed = digits.length % 2 === 0 && shown.trim() === (found?.at(2) ?? '').trim();
  return found && isConfirmed ? digits : undefined;
}

/** Longer than any dump's line, which also keeps the patterns above quick. */
const LONGEST_ROW = 1200;

/** The hex digits of a dump's bytes. Undefined if the text is not a dump. */
export function dumpDigits(text: string): string | undefined {
  const lines = text.trim().split(/[\r\n]+/);
  const rowAt = (index: number): Row | undefined => {
    const line = lines.at(index) ?? '';
    return line.length > LONGEST_ROW ? undefined : rowOf(line.trimEnd());
  };
  const first = rowAt(0);
  if (!first || !startsDump(first, rowAt(1))) return undefined;

  let digits = '';
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue;
    const row = rowAt(index);
    const follows =
      row && parseInt(row.offset, 16) === parseInt(first.offset, 16) + digits.length / 2;
    // `hexdump` ends with an offset alone.
    const more = follows ? (row.rest === '' ? '' : confirmedDigits(row)) : undefined;
    if (more === undefined) {
      throw new InputError(
        `This looks like a dump with offsets, such as ${first.offset}, which are not data. Give the bytes alone, as "xxd -p" writes them, or whole lines of "xxd" or "hexdump -Cv".`,
      );
    }
    digits += more;
  }
  return digits;
}
