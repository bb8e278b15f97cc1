import type { Command } from 'commander';
import { REGISTER_COUNT, SREG } from '../../sim/device/memory-map.ts';
import { describeStop } from '../../sim/chip/stop.ts';
import type { Stop } from '../../sim/chip/stop.ts';
import type { Machine } from '../../sim/chip/engine.ts';
import { sourceLineText } from '../../sim/image/lookup.ts';
import { engineName } from '../../sim/chip/engine-name.ts';
import { decode } from '../../sim/isa/decode.ts';
import { FLAG_NAMES } from '../../sim/isa/form.ts';
import { counted, hexByte, toHex } from '../../sim/text/numbers.ts';
import { chooseEngine } from '../../wasm-build/choose-engine.ts';
import { EXIT, printable } from '../context.ts';
import type { Context } from '../context.ts';
import { chipOption, cycleLimit, maxCyclesOption, openImage } from '../core-option.ts';
import type { ChipOptions } from '../core-option.ts';
import { RAISE_THE_LIMIT } from '../firmware.ts';

interface RunOptions extends ChipOptions {
  engine?: string;
  json?: boolean;
}

const REGISTERS_PER_ROW = 8;

const EXAMPLES = `
Examples:
  avrhash run program.elf
  avrhash run program.hex --max-cycles 1000 --json`;

function plainState({ cycles, data }: Machine): string {
  const rows = Array.from({ length: REGISTER_COUNT / REGISTERS_PER_ROW }, (_, row) => {
    const first = row * REGISTERS_PER_ROW;
    const names = `r${first}-r${first + REGISTERS_PER_ROW - 1}`;
    return `${names.padEnd(9)}${toHex(data.subarray(first, first + REGISTERS_PER_ROW), ' ')}`;
  });
  const flags = Array.from(FLAG_NAMES, (name, bit) => ((data[SREG] >> bit) & 1 ? name : '-'));
  const status = `SREG     ${hexByte(data[SREG])} ${flags.reverse().join('')}`;
  return [counted(cycles, 'cycle'), ...rows, status].join('\n');
}

function advice({ reason, byteAddress }: Stop, machine: Machine): string {
  if (reason !== 'cycle-limit') return '';
  // This is also how avr-libc ends a program whose main has returned.
  return decode(machine, byteAddress)?.target === byteAddress
    ? ' The program waits there; end it with BREAK instead.'
    : ` ${RAISE_THE_LIMIT}`;
}

/** BREAK is not counted, so a program that gets to it on its last allowed cycle has finished. */
function runToBreak(machine: Machine, maxCycles: number): Stop {
  const stop = machine.run(maxCycles);
  const atBreak = decode(machine, machine.pc)?.form.flow === 'stop';
  return atBreak && machine.cycles === maxCycles ? machine.run(1) : stop;
}

async function runImage(context: Context, file: string, options: RunOptions): Promise<void> {
  const maxCycles = cycleLimit(options);
  const { engine, fallbackNotice } = chooseEngine(engineName(options.engine));
  const { device, image, debug } = await openImage(context, file, options, (loaded) => loaded);
  if (fallbackNotice) context.tell(fallbackNotice);

  const machine = await engine.load(device, image);
  const stop = runToBreak(machine, maxCycles);
  const { cycles, data } = machine;
  const cause = describeStop(stop, machine, sourceLineText(debug, stop.byteAddress));
  const isBreak = stop.reason === 'break';
  if (!isBreak) context.fail(EXIT.failed, `${cause}${advice(stop, machine)}`);

  const registers = Array.from(data.subarray(0, REGISTER_COUNT));
  await context.print(
    options.json
      ? JSON.stringify({ stop: stop.reason, cycles, registers, sreg: data[SREG], chip: device.id })
      : `${isBreak ? `${printable(cause)}\n` : ''}${plainState(machine)}`,
  );
}

export function addRun(program: Command, context: Context): void {
  program
    .command('run')
    .description('run your own firmware from reset until BREAK, and print the registers')
    .argument('<image>', 'an ELF or Intel HEX file; "-" means standard input')
    .option('--engine <name>', 'avr8js or wasm (default: avr8js at first, then wasm)')
    .addOption(chipOption())
    .addOption(maxCyclesOption('the run'))
    .option('--json', 'print why it stopped, the cycles and the registers as JSON')
    .addHelpText('after', EXAMPLES)
    .action((file: string, options: RunOptions) => runImage(context, file, options));
}
