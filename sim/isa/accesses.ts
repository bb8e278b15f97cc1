/** Which memory an instruction is about to touch. avr8js's hooks miss the stack, so we derive it. */
import { IO_START, RAMPZ, readPair, SPL } from '../chip/memory-map.ts';
import type { Instruction } from './decode.ts';
import { POINTER_REGISTER } from './form.ts';

/** How many data bytes: two for a return address, none for registers or flash alone. */
export function accessBytes({ form }: Instruction): number {
  if (form.memory === undefined || form.memory === 'flash') return 0;
  return form.flow === 'call' || form.flow === 'return' ? 2 : 1;
}

/** The lowest of those data addresses. It may lie outside the chip's memory. */
export function accessAddress(instruction: Instruction, data: Uint8Array): number {
  const { form, pointer, k } = instruction;
  if (pointer) {
    const base = readPair(data, POINTER_REGISTER[pointer.pointer]);
    return pointer.mode === 'decrement' ? (base - 1) & 0xffff : base + k;
  }
  if (form.memory === 'push') return readPair(data, SPL) + 1 - accessBytes(instruction);
  if (form.memory === 'pop') return readPair(data, SPL) + 1;
  // Only LDS and STS carry a whole address.
  return instruction.bytes === 4 ? k : IO_START + k;
}

export function readsData({ form: { memory } }: Instruction): boolean {
  return memory === 'load' || memory === 'pop' || memory === 'modify';
}

export function writesData({ form: { memory } }: Instruction): boolean {
  return memory === 'store' || memory === 'push' || memory === 'modify';
}

/** The flash byte address that an LPM or ELPM reads. */
export function flashAccessAddress({ form }: Instruction, data: Uint8Array): number {
  const page = form.mnemonic === 'elpm' ? data[RAMPZ] << 16 : 0;
  return page | readPair(data, POINTER_REGISTER.Z);
}
