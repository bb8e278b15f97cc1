/** Why a run ended. After any stop, the program counter is at the instruction that did not run. */
import type { Device } from '../device/devices.ts';
import type { Programmed } from '../device/memory-map.ts';
import { disassembleAt } from '../isa/disassemble.ts';
import { counted, hexAddress } from '../text/numbers.ts';

export type Fault =
  | { kind: 'bad-address' | 'stack-overflow' | 'stack-underflow'; dataAddress: number }
  | { kind: 'erased-flash' | 'reserved-opcode' | 'foreign-instruction' | 'unmodelled-instruction' };

export type Stop =
  | { reason: 'arrived' | 'break'; byteAddress: number }
  | { reason: 'cycle-limit'; byteAddress: number; maxCycles: number }
  | { reason: 'fault'; byteAddress: number; fault: Fault };

function faultCause({ name, sramStart, ramEnd }: Device, fault: Fault): string {
  switch (fault.kind) {
    case 'bad-address':
      return `Data address ${hexAddress(fault.dataAddress)} is past the end of SRAM (${hexAddress(ramEnd)})`;
    case 'stack-overflow':
      return fault.dataAddress < sramStart
        ? 'The stack is below SRAM: it overflowed, or SP was never set'
        : `The stack ran into static data (${hexAddress(fault.dataAddress)})`;
    case 'stack-underflow':
      return fault.dataAddress > ramEnd
        ? 'The stack is empty'
        : 'The stack pointer is below SRAM, where there is no stack';
    case 'erased-flash':
      return 'The program ran into erased flash';
    case 'reserved-opcode':
      return 'The opcode is reserved';
    case 'foreign-instruction':
      return `The ${name} lacks this instruction`;
    case 'unmodelled-instruction':
      return 'Interrupts, peripherals and self-programming are not emulated';
  }
}

function stopCause(device: Device, stop: Stop): string {
  switch (stop.reason) {
    case 'arrived':
      return 'The chip came to an idle loop';
    case 'break':
      return 'The chip stopped for BREAK';
    case 'cycle-limit':
      return `The limit of ${counted(stop.maxCycles, 'cycle')} was reached`;
    case 'fault':
      return faultCause(device, stop.fault);
  }
}

/** A sentence that names the cause, the address, the instruction and, if known, the source line. */
export function describeStop(stop: Stop, code: Programmed, sourceLine?: string): string {
  const instruction = disassembleAt(code, stop.byteAddress);
  const line = sourceLine === undefined ? '' : `, ${sourceLine}`;
  return `${stopCause(code.device, stop)}: "${instruction}" at ${hexAddress(stop.byteAddress)}${line}.`;
}
