/** String literals. */
import { quoted, SourceError } from './diagnostics.ts';
import { ESCAPES, STRING } from './statements.ts';

const LITERAL = new RegExp(STRING, 'gs');
const PART = /\\(?:\d{1,3}|[xX][\da-fA-F]*|.)|[^\\]+/gs;
const STRING_ESCAPES: Partial<Record<string, number>> = { ...ESCAPES, v: 11, '"': 34, '\\': 92 };

function escapedByte(escape: string): number {
  const code = escape.slice(1);
  // gas takes 8 and 9 for octal digits too.
  if (/^\d/.test(code)) return Array.from(code).reduce((sum, digit) => 8 * sum + Number(digit), 0);
  if (/^x/i.test(code)) return parseInt(`0${code.slice(1)}`.slice(-2), 16);
  const byte = STRING_ESCAPES[code];
  if (byte === undefined) throw new SourceError(`There is no escape ${quoted(escape)}.`, escape);
  return byte;
}

function bytesOf(literal: string): Uint8Array {
  if (literal.includes('\uFFFD'))
    throw new SourceError('This string is not UTF-8. Write its bytes as \\x escapes.', '\uFFFD');
  const parts = literal.slice(1, -1).match(PART) ?? [];
  return Uint8Array.from(
    parts.flatMap((part) =>
      part.startsWith('\\') ? escapedByte(part) : Array.from(new TextEncoder().encode(part)),
    ),
  );
}

/** The bytes of each string in a list. */
export function stringsOf(text: string): Uint8Array[] {
  const stray = text.replace(LITERAL, '').replaceAll(',', '');
  if (stray !== '') throw new SourceError(`${quoted(stray)} is not a string in quotes.`, stray);
  return (text.match(LITERAL) ?? []).map(bytesOf);
}

export function textsOf(text: string): string[] {
  return stringsOf(text).map((bytes) => new TextDecoder().decode(bytes));
}
