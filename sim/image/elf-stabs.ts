/** Reads the lines of STABS, which is what a plain `-g` gives with avr-gcc 5. */
import type { RowListener } from './dwarf-lines.ts';
import { ByteReader, textAt } from './elf-bytes.ts';
import type { Elf } from './elf.ts';

const STAB = { unit: 0, function: 0x24, line: 0x44, source: 0x64, included: 0x84 };

export function readStabsLines({ section }: Pick<Elf, 'section'>, onRow: RowListener): void {
  const reader = new ByteReader(section('.stab'), 'The STABS line table');
  const strings = section('.stabstr');
  let [unitStrings, nextUnitStrings] = [0, 0];
  let path = '';
  /** Inside a function, lines count their addresses from its start. */
  let functionStart = 0;

  while (reader.left > 0) {
    const nameOffset = reader.unsigned(4);
    const type = reader.unsigned(1);
    const line = reader.skip(1).unsigned(2);
    const value = reader.unsigned(4);
    const name = (): string => textAt(strings, unitStrings + nameOffset);

    if (type === STAB.unit) {
      [unitStrings, nextUnitStrings] = [nextUnitStrings, nextUnitStrings + value];
    } else if (type === STAB.line) {
      onRow(functionStart + value, path, line);
    } else if (type === STAB.included) {
      path = name();
    } else if (type === STAB.source) {
      path = name();
      functionStart = 0;
      if (path === '') onRow(value);
    } else if (type === STAB.function) {
      // One without a name ends the function, and gives its size.
      const isEnd = name() === '';
      if (isEnd) onRow(functionStart + value);
      functionStart = isEnd ? 0 : value;
    }
  }
}
