/** Why a run ended. After any stop, the program counter is at the instruction that did not run. */
import { disassembleAt } from '../isa/disassemble.ts';
import { grouped, hexAddress } from '../text/numbers.ts';
import { RAMEND, SRAM_START } from './memory-map.ts';

export type Fault =
  | { kind: 'bad-address' | 'stack-overflow' | 'stack-underflow'; dataAddress: number }
  | { kind: 'erased-flash' | 'reserved-opcode' | 'foreign-instruction' | 'unmodelled-instruction' };

export type Stop =
  | { reason: 'arrived' | 'break'; byteAddress: number }
  | { reason: 'cycle-limit'; byteAddress: number; maxCycles: number }
  | { reason: 'fault'; byteAddress: number; fault: Fault };

function faultCause(fault: Fault): string {
  switch (fault.kind) {
    case 'bad-address':
      return `Data address ${hexAddress(fault.dataAddress)} is past the end of SRAM (${hexAddress(RAMEND)})`;
    case 'stack-overflow':
      return fault.dataAddress < SRAM_START
        ? 'The stack is below SRAM: it overflowed, or SP was never set'
        : `The stack ran into static data (${hexAddress(fault.dataAddress)})`;
    case 'stack-underflow':
      return fault.dataAddress > RAMEND
        ? 'The stack is empty'
        : 'The stack pointer is below SRAM, where there is no stack';
    case 'erased-flash':
      return 'The program ran into erased flash';
    case 'reserved-opcode':
      return 'The opcode is reserved';
    case 'foreign-instruction':
      return 'The ATmega128 lacks this instruction';
    case 'unmodelled-instruction':
      return 'Interrupts, peripherals and self-programming are not emulated';
  }
}

function stopCause(stop: Stop): string {
  switch (stop.reason) {
    case 'arrived':
      return 'The chip came to an idle loop';
    case 'break':
      return 'The chip stopped for BREAK';
    case 'cycle-limit':
      return `The limit of ${grouped(stop.maxCycles)} cycles was reached`;
    case 'fault':
      return faultCause(stop.fault);
  }
}

/** A sentence that names the cause, the address, the instruction and, if known, the source line. */
export function describeStop(stop: Stop, flash: Uint8Array, sourceLine?: string): string {
  const instruction = disassembleAt(flash, stop.byteAddress);
  const line = sourceLine === undefined ? '' : `, ${sourceLine}`;
  return `${stopCause(stop)}: "${instruction}" at ${hexAddress(stop.byteAddress)}${line}.`;
}
