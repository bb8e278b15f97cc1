import Papa from 'papaparse';

export type Cell = string | number | boolean | null | undefined;

/** The library's own pattern misses a formula that holds a line break. */
const FORMULA = /^[=+\-@\t\r]/;

/** The first record's keys are the header. Text that a spreadsheet would run gets a leading `'`. */
export function toCsv(records: readonly Record<string, Cell>[]): string {
  if (records.length === 0) return '';
  return `${Papa.unparse([...records], { escapeFormulae: FORMULA, newline: '\n' })}\n`;
}
