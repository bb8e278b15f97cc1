/** What differs from chip to chip. The values are those of the datasheets and the manual. */
import { describe, expect, test } from 'vitest';
import { deviceOf, DEVICES } from '../../sim/device/devices.ts';
import { EIND, RAMPZ, SPL, writePair } from '../../sim/device/memory-map.ts';
import { ENGINES } from '../support/engines.ts';
import { encode, imageOfWords } from '../support/instructions.ts';

const PLENTY = 10_000;
const BREAK = encode('break');
const Z = 30;

describe.each(ENGINES)('on $name', (engine) => {
  /** `pieces` holds instructions by the flash word at which they start. */
  async function load(chip: string, pieces: Record<number, number[][]>) {
    const device = deviceOf({ chip });
    const words = new Uint16Array(device.flashBytes / 2).fill(0xffff);
    for (const [word, piece] of Object.entries(pieces)) words.set(piece.flat(), Number(word));
    const machine = await engine.load(device, imageOfWords(words));
    writePair(machine.data, SPL, device.ramEnd);
    return machine;
  }

  test.each(DEVICES)('the $name ends where its SRAM and its flash do', async (device) => {
    const { id, ramEnd, flashBytes } = device;
    const stores = [ramEnd, ramEnd + 1].map((k) => encode('sts', { k }));
    const machine = await load(id, {
      0: [encode('rjmp', { k: -21 })],
      [flashBytes / 2 - 20]: stores,
    });
    expect(machine.run(PLENTY)).toEqual({
      reason: 'fault',
      byteAddress: flashBytes - 36,
      fault: { kind: 'bad-address', dataAddress: ramEnd + 1 },
    });
  });

  test.each([
    ['attiny85', 'mul'],
    ['attiny85', 'jmp'],
    ['attiny45', 'call'],
    ['atmega328p', 'elpm'],
    ['atmega1280', 'eijmp'],
  ])('the %s lacks %s', async (chip, mnemonic) => {
    const machine = await load(chip, { 0: [encode('nop'), encode(mnemonic)] });
    expect(machine.run(PLENTY)).toMatchObject({
      byteAddress: 2,
      fault: { kind: 'foreign-instruction' },
    });
  });

  test('a small chip ignores the high bits of Z', async () => {
    const machine = await load('attiny45', {
      0: [encode('lpm'), encode('ijmp')],
      0x10: [[0x0042]],
      0x20: [BREAK],
    });
    writePair(machine.data, Z, 0xf020);
    expect(machine.run(PLENTY)).toEqual({ reason: 'break', byteAddress: 0x40 });
    expect(machine.data[0]).toBe(0x42);
  });

  test('the ATmega2560 returns to the first word of its upper half, a cycle later each way', async () => {
    const machine = await load('atmega2560', {
      0: [encode('ret')],
      0xfffe: [encode('call', { k: 0 }), BREAK],
    });
    machine.pc = 0x1fffc;
    expect(machine.run(PLENTY)).toEqual({ reason: 'break', byteAddress: 0x20000 });
    expect([machine.cycles, ...machine.data.subarray(-3)]).toEqual([10, 1, 0, 0]);
  });

  test('the ATmega2560 has one bit of EIND and two of RAMPZ', async () => {
    const setBoth = [RAMPZ, EIND].map((k) => encode('sts', { r: 16, k }));
    const machine = await load('atmega2560', {
      0: [encode('ldi', { d: 0, k: 0xff }), ...setBoth, encode('elpm'), encode('eicall')],
      0x10040: [BREAK],
      0x18020: [[0x0042]],
    });
    writePair(machine.data, Z, 0x40);
    expect(machine.run(PLENTY)).toEqual({ reason: 'break', byteAddress: 0x20080 });
    const { data, cycles } = machine;
    expect([data[0], data[RAMPZ], data[EIND], cycles]).toEqual([0x42, 3, 1, 12]);
  });
});
