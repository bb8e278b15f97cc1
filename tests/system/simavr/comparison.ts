/** How a machine's state is compared with simavr's, and the cases in which simavr is no judge. */
import type { Chip } from '../../../sim/chip/chip.ts';
import type { Machine } from '../../../sim/chip/engine.ts';
import { readPair } from '../../../sim/device/memory-map.ts';
import { accessAddress } from '../../../sim/isa/accesses.ts';
import { POINTER_REGISTER } from '../../../sim/isa/form.ts';
import { sramChecksum } from './simavr.ts';

/** Each is given the next instruction and the chip before it runs. */
const EXCEPTIONS = {
  'simavr skips two words over an ADIW or SBIW whose constant ends in C to F': (
    { form, byteAddress },
    { flash },
  ) => form.flow === 'skip' && (readPair(flash, byteAddress + 2) & 0xfe0c) === 0x960c,
  'simavr looks past the end of its flash for what a skip in the last word passes over': (
    { form, byteAddress },
    { flash },
  ) => form.flow === 'skip' && byteAddress + 2 === flash.length,
  'it also reads past the end where Z is larger than a small flash': ({ form }, { flash, data }) =>
    form.memory === 'flash' && readPair(data, POINTER_REGISTER.Z) >= flash.length,
  'the manual leaves a load into its own incremented pointer undefined': ({ pointer, d }) =>
    pointer?.mode === 'increment' && (d & ~1) === POINTER_REGISTER[pointer.pointer],
  'simavr writes X back after a plain ST X, even if that has just stored into X': (
    { form, pointer },
    { data },
  ) =>
    form.memory === 'store' &&
    pointer?.pointer === 'X' &&
    (readPair(data, POINTER_REGISTER.X) & ~1) === POINTER_REGISTER.X,
  'the manual does not say what a moving pointer does at its own data address': (
    instruction,
    { data },
  ) => {
    const { form, pointer } = instruction;
    if (form.memory === 'flash' || !pointer?.mode.endsWith('crement')) return false;
    return (accessAddress(instruction, data) & ~1) === POINTER_REGISTER[pointer.pointer];
  },
};
const EXCEPTION_TESTS = Object.values(EXCEPTIONS);

/** Runs one instruction, unless the chip stops there or it is one of the exceptions. */
export function stepIfComparable(chip: Chip) {
  const instruction = chip.instructionAt(chip.pc);
  if (!instruction) return false;
  if (EXCEPTION_TESTS.some((applies) => applies(instruction, chip))) return false;
  return chip.step() === undefined;
}

/** In the shape of simavr's report on the registers and I/O. */
export function stateOf(machine: Machine) {
  const { pc, cycles, data, device } = machine;
  return { pc, cycles, checksum: sramChecksum(machine), bytes: data.slice(0, device.sramStart) };
}

export function differences(ours: ReturnType<typeof stateOf>, theirs) {
  const found = [];
  if (ours.pc !== theirs.pc) found.push(`pc ${ours.pc}, not ${theirs.pc}`);
  if (ours.cycles !== theirs.cycles) found.push(`${ours.cycles} cycles, not ${theirs.cycles}`);
  if (ours.checksum !== theirs.checksum) found.push('SRAM');
  if (theirs.bytes.equals(ours.bytes)) return found;
  ours.bytes.forEach((byte, address) => {
    if (byte !== theirs.bytes[address])
      found.push(`data[${address}] ${byte}, not ${theirs.bytes[address]}`);
  });
  return found;
}
