/** Every opcode, run once on our chip and once on libsimavr from the same random state. */
import { afterAll, expect, test } from 'vitest';
import { Chip } from '../../sim/chip/chip.ts';
import { DEFAULT_DEVICE } from '../../sim/device/devices.ts';
import {
  DATA_BYTES,
  FLASH_BYTES,
  programmed,
  RAMPZ,
  readPair,
} from '../../sim/device/memory-map.ts';
import { SRAM_START, writePair } from '../../sim/device/memory-map.ts';
import { accessAddress } from '../../sim/isa/accesses.ts';
import { formOf } from '../../sim/isa/decode.ts';
import { disassembleAt } from '../../sim/isa/disassemble.ts';
import { POINTER_REGISTER } from '../../sim/isa/form.ts';
import { seededBytes } from '../support/cores.ts';
import { formsOn, randomSource } from '../support/instructions.ts';
import { opcodeImages, randomLowData } from '../support/opcodes.ts';
import { Script, Simavr, sramChecksum } from './simavr/simavr.ts';

const ROUNDS = 6;
const TWO_WORD_OPCODES = [0x9000, 0x93f0, 0x940c, 0x95ff];

function loadsOwnPointer({ pointer, d }) {
  return pointer?.mode === 'increment' && (d & ~1) === POINTER_REGISTER[pointer.pointer];
}

function reachesOwnPointer(instruction, _, data) {
  const { form, pointer } = instruction;
  if (form.memory === 'flash' || !pointer?.mode.endsWith('crement')) return false;
  return (accessAddress(instruction, data) & ~1) === POINTER_REGISTER[pointer.pointer];
}

/** Cases that are left out, and why. */
const EXCEPTIONS = {
  'simavr skips two words over an ADIW or SBIW whose constant ends in C to F': ({ form }, next) =>
    form.flow === 'skip' && (next & 0xfe0c) === 0x960c,
  'the manual leaves a load into its own incremented pointer undefined': loadsOwnPointer,
  'it does not say what a moving pointer does at its own data address': reachesOwnPointer,
};

/** simavr keeps all eight bits of RAMPZ, and lets `elpm Z+` carry into the second. */
function withRealRampz(data: Uint8Array) {
  data[RAMPZ] &= 1;
  return data;
}

const simavr = new Simavr();
afterAll(() => simavr.dispose());

function wordAfter(below, opcode) {
  const form = formOf(opcode);
  if (form?.memory && form.flow === 'next') return below(below(4) ? DATA_BYTES : 0x60);
  return below(3) ? below(0x10000) : TWO_WORD_OPCODES[below(4)];
}

/** Runs each opcode of an image on the chip, and scripts the same for simavr. */
function runOnChip({ image, places }, below, round) {
  const flash = seededBytes(FLASH_BYTES, round);
  flash.set(image);
  const [chip, script] = [new Chip(DEFAULT_DEVICE, flash), new Script(flash)];
  const sram = seededBytes(DATA_BYTES - SRAM_START, round);
  chip.data.set(sram, SRAM_START);
  script.write(SRAM_START, sram);

  const cases = places.flatMap(({ opcode, byteAddress }) => {
    const instruction = chip.instructionAt(byteAddress);
    if (!instruction) return [];
    const before = randomLowData(below, instruction);
    // Now and then a pointer leads to the registers, SP or SREG.
    if (instruction.pointer && below(4) === 0)
      writePair(before, POINTER_REGISTER[instruction.pointer.pointer], 1 + below(0x60));
    const next = readPair(flash, byteAddress + 2);
    if (Object.values(EXCEPTIONS).some((applies) => applies(instruction, next, before))) return [];
    chip.data.set(before);
    Object.assign(chip, { pc: byteAddress, cycles: 0 });
    if (chip.step()) return [];

    script.write(0, before);
    script.step(byteAddress);
    script.report(0, SRAM_START);
    const { pc, cycles, data } = chip;
    const after = { pc, cycles, checksum: sramChecksum(data), bytes: data.slice(0, SRAM_START) };
    return [{ opcode, byteAddress, after }];
  });
  return { flash, script, cases };
}

function differences(ours, theirs) {
  const found = [];
  if (ours.pc !== theirs.pc % FLASH_BYTES) found.push(`pc ${ours.pc}, not ${theirs.pc}`);
  if (ours.cycles !== theirs.cycles) found.push(`${ours.cycles} cycles, not ${theirs.cycles}`);
  if (ours.checksum !== theirs.checksum) found.push('SRAM');
  if (withRealRampz(theirs.bytes).equals(ours.bytes)) return found;
  ours.bytes.forEach((byte, address) => {
    if (byte !== theirs.bytes[address])
      found.push(`data[${address}] ${byte}, not ${theirs.bytes[address]}`);
  });
  return found;
}

test('every opcode that the chip runs has the same effect on simavr', () => {
  const compared = new Set();
  for (let round = 0; round < ROUNDS; round++) {
    const below = randomSource(round);
    for (const part of opcodeImages((opcode) => wordAfter(below, opcode))) {
      const { flash, script, cases } = runOnChip(part, below, round);
      const reports = simavr.run(script);
      const failures = cases.flatMap(({ opcode, byteAddress, after }, index) => {
        compared.add(opcode);
        const found = differences(after, reports[index]);
        return found.length > 0
          ? `${disassembleAt({ device: DEFAULT_DEVICE, flash }, byteAddress)}: ${found.join('; ')}`
          : [];
      });
      expect(failures.slice(0, 20)).toEqual([]);
    }
  }

  const leftOut = opcodeImages(() => 0).flatMap(({ image, places }) => {
    const flash = programmed(DEFAULT_DEVICE, image).flash;
    return places
      .filter(({ opcode }) => formsOn().includes(formOf(opcode)) && !compared.has(opcode))
      .map(({ byteAddress }) => disassembleAt({ device: DEFAULT_DEVICE, flash }, byteAddress));
  });
  expect(leftOut.sort().join('; ')).toBe(
    'break; elpm r30, Z+; elpm r31, Z+; ld r26, X+; ld r27, X+; ld r28, Y+; ld r29, Y+; ' +
      'ld r30, Z+; ld r31, Z+; lpm r30, Z+; lpm r31, Z+; sleep; spm',
  );
});
