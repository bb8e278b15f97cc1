/** Calling a function on the chip from outside, as a hardware debugger would. */
import { ChipError } from '../chip/chip-error.ts';
import { readPair, SPL, writePair } from '../device/memory-map.ts';
import type { Machine } from '../chip/engine.ts';

/** One call may take this long before it counts as a runaway. */
export const CALL_CYCLE_LIMIT = 100_000_000;
export const CALL_INSTRUCTION_CYCLES = 4;

export interface HostCall {
  name: string;
  /** The function's flash byte address. */
  entry: number;
  /** 16-bit arguments, which avr-gcc passes in r25:r24, r23:r22 and so on down. */
  args: number[];
  /** Bytes that the host puts into SRAM first. */
  input?: { address: number; bytes: Uint8Array };
  /** Where the host reads the result afterwards. */
  output?: { address: number; length: number };
}

/** Where a started image idles, and where its static data ends. */
export interface Idle {
  code: { ready: number };
  data: { staticEnd: number };
}

/** Runs start-up from reset to the idle loop. Cycles count from there. */
export function boot(machine: Machine, { code, data }: Idle): void {
  machine.stackLimit = data.staticEnd;
  runUntil(machine, code.ready);
  machine.cycles = 0;
}

/** Puts a call's input and arguments in place, which costs the chip nothing. */
export function prepareCall({ data }: Machine, { args, input }: HostCall): void {
  if (input) data.set(input.bytes, input.address);
  args.forEach((value, index) => {
    writePair(data, 24 - 2 * index, value);
  });
}

/** Does what a CALL would, with the present address as the one to return to. */
export function enterCall(machine: Machine, call: HostCall): void {
  const { data } = machine;
  const stackPointer = readPair(data, SPL);
  const returnWord = machine.pc >> 1;
  const { returnAddressBytes } = machine.device;
  for (let byte = 0; byte < returnAddressBytes; byte++)
    data[stackPointer - byte] = returnWord >> (8 * byte);
  writePair(data, SPL, stackPointer - returnAddressBytes);
  machine.pc = call.entry;
  machine.cycles += CALL_INSTRUCTION_CYCLES + returnAddressBytes - 2;
}

/** Makes a whole call on an idle machine. Throws a ChipError if it does not return. */
export function makeCall(machine: Machine, call: HostCall): void {
  const idle = machine.pc;
  prepareCall(machine, call);
  enterCall(machine, call);
  runUntil(machine, idle);
}

/** A copy of what a finished call left for the host. */
export function readOutput({ data }: Machine, { output }: HostCall): Uint8Array {
  return output ? data.slice(output.address, output.address + output.length) : new Uint8Array(0);
}

function runUntil(machine: Machine, byteAddress: number): void {
  const stop = machine.run(CALL_CYCLE_LIMIT, byteAddress);
  if (stop.reason !== 'arrived') throw new ChipError(stop, machine);
}
