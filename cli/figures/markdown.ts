import { grouped } from '../../sim/text/numbers.ts';

export type Row = (string | number | undefined)[];

/** The first column is text, and the others are numbers. */
export function markdownTable(headings: string[], rows: Row[]): string {
  const rule = headings.map((_, column) => (column === 0 ? '-' : '-:'));
  const text = (cell: Row[number]): string =>
    typeof cell === 'number' ? grouped(cell) : (cell ?? '–');
  return [headings, rule, ...rows].map((row) => `| ${row.map(text).join(' | ')} |`).join('\n');
}
