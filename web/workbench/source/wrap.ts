/**
 * Breaks a row of the listing into lines that fit the panel, so that no comment is cut. The type is
 * monospaced, so a row's height is known without drawing it.
 */
import type { Token } from './highlight.ts';

export interface Wrapped {
  /** With line breaks in their text. */
  tokens: Token[];
  lineCount: number;
}

const TAB = '    ';
const HANGING_COLUMNS = 2;

export function wrapped(tokens: Token[], columns: number): Wrapped {
  const spaced = tokens.map(({ kind, text }) => ({ kind, text: text.replaceAll('\t', TAB) }));
  const whole = spaced.map(({ text }) => text).join('');
  if (whole.trimEnd().length <= columns) return { tokens: spaced, lineCount: 1 };

  const indent = Math.min(whole.search(/\S/) + HANGING_COLUMNS, Math.floor(columns / 4));
  const room = columns - indent;
  let column = 0;
  let lineCount = 1;
  function lineBreak(): string {
    lineCount++;
    column = indent;
    return `\n${' '.repeat(indent)}`;
  }

  function place(piece: string): string {
    if (piece.startsWith(' ')) {
      column += piece.length;
      return column > columns ? '' : piece;
    }
    const head = column + piece.length > columns ? lineBreak() : '';
    column += piece.length;
    return head + piece;
  }

  // A word that is longer than a line comes in several pieces.
  const pieces = new RegExp(` +|[^ ]{1,${room}}`, 'g');
  const broken = spaced.map(({ kind, text }) => {
    // A comment that does not fit beside its code starts under it.
    const startsBelow =
      kind === 'comment' && whole.slice(0, -text.length).trim() && column + text.length > columns;
    return { kind, text: (startsBelow ? lineBreak() : '') + text.replace(pieces, place) };
  });
  return { tokens: broken, lineCount };
}
