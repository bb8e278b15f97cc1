/** What a text box hides from the eye, though it changes the digest. */
import { counted } from '../../../sim/text/numbers.ts';

export type LineEnding = 'LF' | 'CRLF';

export function lineEndingOf(text: string): LineEnding {
  return text.includes('\r\n') ? 'CRLF' : 'LF';
}

export function withLineEnding(text: string, ending: LineEnding): string {
  return text.replace(/\r?\n/g, ending === 'LF' ? '\n' : '\r\n');
}

export function trailingSpaceHint(text: string): string | undefined {
  const trailing = text.slice(text.trimEnd().length);
  if (trailing === '') return undefined;
  const names: Partial<Record<string, string>> = {
    ' ': 'a space',
    '\t': 'a tab',
    '\n': 'a line break',
    '\r\n': 'a line break',
  };
  const what = names[trailing] ?? counted(trailing.length, 'white-space character');
  return `The text ends with ${what}. Nothing is trimmed, so that is hashed too.`;
}
