import { readFileSync, statSync } from 'node:fs';
import type { Stats } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Command } from 'commander';
import { assemble } from '../../sim/assembler/assemble.ts';
import type { ReadSource } from '../../sim/assembler/assemble.ts';
import { diagnosticLines } from '../../sim/assembler/diagnostics.ts';
import { DEFAULT_DEVICE } from '../../sim/device/devices.ts';
import { InputError } from '../../sim/errors.ts';
import { formatHex } from '../../sim/image/hex-writer.ts';
import { findDevice } from '../../sim/input/chip-id.ts';
import { checkLimit, LIMITS } from '../../sim/input/limits.ts';
import { decodeText } from '../../sim/text/decode.ts';
import { EXIT, printable } from '../context.ts';
import type { Context } from '../context.ts';
import { NO_NAME, openInput, readWhole, unreadable } from '../inputs.ts';

interface AsmOptions {
  output?: string;
  define?: string[];
  chip?: string;
}

const EXAMPLES = `
Examples:
  avrhash asm program.S -o program.hex
  avrhash asm --chip attiny85 program.S -o program.hex
  avrhash asm -D IMAGE firmware/sha512/sha512-walk.S -o core.hex`;

function definesOf(written: string[]): Record<string, string> {
  return Object.fromEntries(
    written.map((text) => {
      if (!/^[A-Za-z_]\w*(?:=.*)?$/.test(text))
        throw new InputError(`--define takes NAME or NAME=VALUE, not "${text}".`);
      const [name, ...value] = text.split('=');
      return [name, value.length > 0 ? value.join('=') : '1'];
    }),
  );
}

function statsOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch (error) {
    throw unreadable(error);
  }
}

function readIncluded(file: string): string | undefined {
  const stats = statsOf(file);
  if (!stats) return undefined;
  // A device or a pipe might never end.
  if (!stats.isFile()) throw new InputError('This is not a plain file.');
  checkLimit(LIMITS.source, stats.size);
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    throw unreadable(error);
  }
}

async function readEntry(context: Context, file: string): Promise<string> {
  try {
    return decodeText(await readWhole(openInput(context.host, file), LIMITS.source));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${file}: ${error.message}`, { cause: error });
  }
}

async function writeOutput(output: string, hex: string, sourcePaths: string[]): Promise<void> {
  const identity = (stats?: Stats): string | undefined => stats && `${stats.dev}:${stats.ino}`;
  let isSource: boolean;
  try {
    const target = identity(statsOf(output));
    isSource = !!target && sourcePaths.some((file) => identity(statsOf(file)) === target);
    if (!isSource) await writeFile(output, hex);
  } catch (error) {
    throw new Error(`Could not write ${output}: ${unreadable(error).message}`, { cause: error });
  }
  if (isSource) throw new InputError(`${output} is a source. Name another file for the output.`);
}

async function assembleFile(context: Context, file: string, options: AsmOptions): Promise<void> {
  const { output = NO_NAME, define = [], chip = DEFAULT_DEVICE.id } = options;
  const defines = definesOf(define);
  const device = findDevice(chip);
  const text = await readEntry(context, file);
  const entry = file.split(path.sep).join('/');
  const read: ReadSource = (name) => (name === entry ? text : readIncluded(name));
  const result = assemble(entry, read, defines, device);
  if (!result.ok) {
    // Without the program's name in front, so that editors can jump to the line.
    for (const line of result.diagnostics.flatMap(diagnosticLines))
      context.host.stderr.write(`${printable(line)}\n`);
    context.fail(EXIT.badInput);
    return;
  }
  const hex = formatHex(result.image, result.landmarks);
  const sourcePaths = result.sources.map((source) => source.path);
  // `print` puts the last line feed back.
  await (output === NO_NAME
    ? context.print(hex.slice(0, -1))
    : writeOutput(output, hex, sourcePaths));
}

export function addAsm(program: Command, context: Context): void {
  program
    .command('asm')
    .description('assemble and link GNU assembly into Intel HEX, as avr-gcc -nostdlib does')
    .argument('<source>', 'an assembly file; "-" means standard input')
    .option('--chip <id>', `the chip to assemble for (default: ${DEFAULT_DEVICE.id})`)
    .option('-o, --output <file>', 'the HEX file to write (default: standard output)')
    .option(
      '-D, --define <name[=value]>',
      'define a name for the preprocessor; may be repeated',
      (text, earlier: string[] | undefined) => [...(earlier ?? []), text],
    )
    .addHelpText('after', EXAMPLES)
    .action((file: string, options: AsmOptions) => assembleFile(context, file, options));
}
