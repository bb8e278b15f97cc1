/** No value on a command line is dropped: an option keeps them all, or takes only one. */
import type { Command } from 'commander';
import { InputError } from '../sim/errors.ts';

/** The parser of an option that may be repeated. Its value is then an array. */
export function everyValue(value: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}

/** Commander would keep the last value alone. This covers every option of every subcommand. */
export function refuseRepeats(command: Command): void {
  for (const option of command.options.filter(({ required, optional }) => required || optional)) {
    let times = 0;
    command.on(`option:${option.name()}`, () => {
      if (++times > 1 && !Array.isArray(command.getOptionValue(option.attributeName()))) {
        throw new InputError(`${option.long ?? option.flags} takes one value, and is given twice.`);
      }
    });
  }
  command.commands.forEach(refuseRepeats);
}
