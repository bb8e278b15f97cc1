/**
 * A file's name is any bytes. So that it can travel as a string, each byte that is not UTF-8 becomes
 * the lone surrogate U+DC00 + byte, as in Python, and is a byte again when it is opened or printed.
 */
import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';

const ESCAPE_BASE = 0xdc00;
export const ESCAPED_BYTE = /([\udc80-\udcff])/gu;

/** What may be one character beyond ASCII, or else one byte. */
const SEQUENCE =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

/** `byteString` has a character for each byte, as Node's `latin1` gives. */
export function losslessText(byteString: string): string {
  return byteString.replace(SEQUENCE, (sequence) => {
    const bytes = Buffer.from(sequence, 'latin1');
    if (isUtf8(bytes)) return bytes.toString();
    return String.fromCharCode(...Array.from(bytes, (byte) => ESCAPE_BASE + byte));
  });
}

export function originalBytes(text: string): Buffer {
  const parts = text.split(ESCAPED_BYTE);
  return Buffer.concat(
    parts.map((part, index) =>
      index % 2 === 0 ? Buffer.from(part) : Buffer.of(part.charCodeAt(0) - ESCAPE_BASE),
    ),
  );
}

/** With U+FFFD for the bytes that are not UTF-8, where an argument is text and not a name. */
export function lossyText(text: string): string {
  return text.replace(/[\udc80-\udcff]+/gu, (escaped) => originalBytes(escaped).toString());
}

const RAW_ARGUMENTS = '/proc/self/cmdline';

/** Node puts U+FFFD in place of such bytes in its arguments. Linux still has them as they came. */
export function processArguments(): string[] {
  const args = process.argv.slice(2);
  if (!args.some((arg) => arg.includes('\ufffd')) || !existsSync(RAW_ARGUMENTS)) return args;
  const raw = readFileSync(RAW_ARGUMENTS, 'latin1').split('\0');
  return raw.slice(-1 - args.length, -1).map(losslessText);
}
