/** Each instruction alone, so that no later one can hide a wrong result or flag. */
import { expect, test } from 'vitest';
import { Chip } from '../../sim/chip/chip.ts';
import { DEFAULT_DEVICE } from '../../sim/device/devices.ts';
import { DATA_BYTES } from '../../sim/device/memory-map.ts';
import { disassemble } from '../../sim/isa/disassemble.ts';
import { FORMS } from '../../sim/isa/table.ts';
import { WasmMachine } from '../../wasm-build/machine.ts';
import { seededBytes } from '../support/cores.ts';
import { encode, formsOn, imageOfWords, randomSource } from '../support/instructions.ts';
import { randomLowData } from '../support/opcodes.ts';

const ENCODINGS = 16;
const STATES = 40;
const TRANSLATED = formsOn().filter(({ flow }) => flow !== 'stop' && flow !== 'unmodelled');
const BREAK = encode('break')[0];

test.each(TRANSLATED)('translated $mnemonic ($pattern) does what the reference does', (form) => {
  const below = randomSource(FORMS.indexOf(form));
  const words = new Uint16Array(0x10000).fill(BREAK);
  const places = Array.from({ length: ENCODINGS }, (_, index) => 0x1000 * index + 0x800);
  places.forEach((place, index) => {
    // The last four name one register twice, or a pointer's own register.
    const d = index < 12 ? below(32) : 2 * index + below(2);
    const fields = { d, r: index < 12 ? below(32) : d, k: below(DATA_BYTES), b: index };
    words.set(encode(form, fields), place);
  });
  const [chip, wasm] = [
    new Chip(DEFAULT_DEVICE, imageOfWords(words)),
    new WasmMachine(DEFAULT_DEVICE, imageOfWords(words)),
  ];
  for (const machine of [chip, wasm]) machine.data.set(seededBytes(DATA_BYTES));

  for (const place of places) {
    const instruction = chip.instructionAt(2 * place)!;
    for (let state = 0; state < STATES; state++) {
      const before = randomLowData(below, instruction);
      const [expected, actual] = [chip, wasm].map((machine) => {
        machine.data.set(before);
        machine.pc = 2 * place;
        return [machine.run(100), machine.cycles, Buffer.from(machine.data).toString('latin1')];
      });
      expect(actual, disassemble(instruction)).toEqual(expected);
    }
  }
  expect(wasm.referenceCycles).toBeLessThan(wasm.cycles / 10);
});
