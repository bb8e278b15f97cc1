/**
 * Breaks a row of the listing into lines that fit the panel, so that no comment is cut. The type is
 * monospaced, so a row's height is known without drawing it.
 */
import { cached } from '../../../sim/cached.ts';
import type { Token } from './highlight.ts';

const TAB = '    ';
const HANGING_COLUMNS = 2;

function broken(tokens: Token[], columns: number): Token[][] {
  const spaced = tokens.map(({ kind, text }) => ({ kind, text: text.replaceAll('\t', TAB) }));
  const whole = spaced.map(({ text }) => text).join('');
  if (whole.trimEnd().length <= columns) return [spaced];

  const indent = Math.min(whole.search(/\S/) + HANGING_COLUMNS, Math.floor(columns / 4));
  const lines: Token[][] = [[]];
  let column = 0;
  function breakLine(): void {
    lines.push([{ kind: 'plain', text: ' '.repeat(indent) }]);
    column = indent;
  }

  // A word that is longer than a line comes in several pieces.
  const pieces = new RegExp(` +|[^ ]{1,${columns - indent}}`, 'g');
  for (const { kind, text } of spaced) {
    // A comment that does not fit beside its code starts under it.
    if (kind === 'comment' && whole.slice(0, -text.length).trim() && column + text.length > columns)
      breakLine();
    for (const [piece] of text.matchAll(pieces)) {
      const isSpace = piece.startsWith(' ');
      if (!isSpace && column + piece.length > columns) breakLine();
      column += piece.length;
      if (column > columns) continue;
      const line = lines[lines.length - 1];
      const last = line.at(-1);
      if (last?.kind === kind) last.text += piece;
      else line.push({ kind, text: piece });
    }
  }
  return lines;
}

const latest = cached<Token[], [], { columns?: number; lines: Token[][] }>(() => ({ lines: [] }));

export function wrapped(tokens: Token[], columns: number): Token[][] {
  const kept = latest(tokens);
  if (kept.columns !== columns) Object.assign(kept, { columns, lines: broken(tokens, columns) });
  return kept.lines;
}
