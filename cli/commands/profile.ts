import { Option } from 'commander';
import type { Command } from 'commander';
import { messageProgram } from '../../sim/core/hash-calls.ts';
import { InputError } from '../../sim/errors.ts';
import { LIMITS } from '../../sim/input/limits.ts';
import { GROUPING_TITLES, GROUPINGS, rowsBy, totalOf } from '../../sim/profile/profile.ts';
import type { Grouping } from '../../sim/profile/profile.ts';
import { sampleProgram } from '../../sim/profile/samples.ts';
import type { Sample } from '../../sim/profile/samples.ts';
import { finish } from '../../sim/task.ts';
import { counted } from '../../sim/text/numbers.ts';
import { printable } from '../context.ts';
import type { Context } from '../context.ts';
import { addCoreOptions, chosenCore } from '../core-option.ts';
import type { CoreOptions } from '../core-option.ts';
import { withSourceLine } from '../firmware.ts';
import { NO_NAME, openInput, readWhole, typedInput, typedMessage } from '../inputs.ts';
import type { TypedOptions } from '../inputs.ts';
import { formatTable } from '../table.ts';

interface ProfileOptions extends CoreOptions, TypedOptions {
  json?: boolean;
}

/** A core has hundreds of source lines; `--json` lists them all. */
const SHOWN_ROWS = 20;

const JSON_FIELDS: Record<Grouping, string> = {
  function: 'functions',
  phase: 'phases',
  line: 'lines',
  kind: 'kinds',
  region: 'regions',
};

const EXAMPLES = `
The message is limited to 64 KiB.

Examples:
  avrhash profile --core sha512-walk --text abc
  avrhash profile --core sha3-256-chain packet.bin --json`;

async function readMessage(
  context: Context,
  file: string | undefined,
  options: ProfileOptions,
): Promise<Uint8Array> {
  const typed = typedMessage(context, options, file);
  if (typed) return readWhole(typedInput(typed), LIMITS.profiled);
  const name = file ?? NO_NAME;
  try {
    return await readWhole(openInput(context.host, name), LIMITS.profiled);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${name}: ${error.message}`, { cause: error });
  }
}

/** The smallest rows are joined into one, so that the table still adds up. */
function groupingTable(samples: Sample[], grouping: Grouping, totalCycles: number): string {
  const rows = rowsBy(samples, grouping);
  const rest = rows.length > SHOWN_ROWS + 1 ? rows.splice(SHOWN_ROWS) : [];
  const sum = (measure: 'cycles' | 'loads' | 'stores'): number =>
    rest.reduce((total, row) => total + row[measure], 0);
  const joined = { cycles: sum('cycles'), loads: sum('loads'), stores: sum('stores') };
  const shown = rest.length > 0 ? [...rows, { name: `(${rest.length} more)`, ...joined }] : rows;
  return formatTable(
    [GROUPING_TITLES[grouping], 'Cycles', 'Share', 'Loads', 'Stores'],
    shown.map(({ name, cycles, loads, stores }) => {
      const share = `${((100 * cycles) / totalCycles).toFixed(1)}%`;
      return [printable(name), cycles, share.padStart('100.0%'.length), loads, stores];
    }),
  );
}

async function runProfile(
  context: Context,
  file: string | undefined,
  options: ProfileOptions,
): Promise<void> {
  const files = await chosenCore(context, options);
  const message = await readMessage(context, file, options);
  const samples = await withSourceLine(context.host, files, () =>
    finish(sampleProgram(messageProgram(files, message))),
  );
  const { id } = files.core;
  const total = totalOf(samples);
  if (options.json) {
    const tables = GROUPINGS.map((by) => [JSON_FIELDS[by], rowsBy(samples, by)] as const);
    const record = { core: id, bytes: message.length, ...total, ...Object.fromEntries(tables) };
    return context.print(JSON.stringify(record));
  }
  const accesses = `${counted(total.loads, 'load')} and ${counted(total.stores, 'store')}`;
  const headline = `${printable(id)} hashes ${counted(message.length, 'byte')} in ${counted(total.cycles, 'cycle')}, with ${accesses}.`;
  const tables = GROUPINGS.map((by) => groupingTable(samples, by, total.cycles));
  return context.print([headline, ...tables].join('\n\n'));
}

export function addProfile(program: Command, context: Context): void {
  addCoreOptions(program.command('profile'))
    .description('count cycles, loads and stores by function, phase, line, kind and SRAM region')
    .argument('[file]', 'the message; "-" or none means standard input')
    .addOption(new Option('--text <text>', 'profile this text, as UTF-8').conflicts('hex'))
    .option('--hex <hex>', 'profile these bytes')
    .option('--json', 'print every row as JSON')
    .addHelpText('after', EXAMPLES)
    .action((file: string | undefined, options: ProfileOptions) =>
      runProfile(context, file, options),
    );
}
