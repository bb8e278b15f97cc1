/** Every way that a run ends, and what it then says. */
import { describe, expect, test } from 'vitest';
import { SPL, writePair } from '../../sim/device/memory-map.ts';
import { describeStop } from '../../sim/chip/stop.ts';
import { RAMEND } from '../support/default-chip.ts';
import { ENGINES, loadProgram } from '../support/engines.ts';
import { encode } from '../support/instructions.ts';

const PAST_SRAM = (address) => `Data address ${address} is past the end of SRAM (0x10ff)`;
const BELOW_SRAM = 'The stack is below SRAM: it overflowed, or SP was never set';
const FOREIGN = 'The ATmega128 lacks this instruction';
const UNMODELLED =
  'Self-programming is not emulated, nor is sleep in a function that the lab calls';
const STATIC_END = 0x800;

/** The instruction, its words, the register pairs it finds, and the cause that must be named. */
const FAULTS: [string, number[], Record<number, number>, string][] = [
  ['lds r0, 0x1100', [0x9000, 0x1100], {}, PAST_SRAM('0x1100')],
  ['sts 0xffff, r0', [0x9200, 0xffff], {}, PAST_SRAM('0xffff')],
  ['ld r0, X+', [0x900d], { 26: 0x1100 }, PAST_SRAM('0x1100')],
  ['st -Y, r0', [0x920a], { 28: 0 }, PAST_SRAM('0xffff')],
  ['std Z+63, r0', [0xae07], { 30: 0x10c1 }, PAST_SRAM('0x1100')],
  ['push r0', [0x920f], { [SPL]: 0x1100 }, PAST_SRAM('0x1100')],
  ['ret', [0x9508], {}, 'The stack is empty'],
  ['reti', [0x9518], { [SPL]: RAMEND - 1 }, 'The stack is empty'],
  ['pop r0', [0x900f], {}, 'The stack is empty'],
  ['ret', [0x9508], { [SPL]: 0x20 }, 'The stack pointer is below SRAM, where there is no stack'],
  ['push r0', [0x920f], { [SPL]: STATIC_END - 1 }, 'The stack ran into static data (0x07ff)'],
  ['rcall 0x0004', [0xd000], { [SPL]: STATIC_END }, 'The stack ran into static data (0x07ff)'],
  ['icall', [0x9509], { [SPL]: 0 }, BELOW_SRAM],
  ['.word 0xffff', [0xffff], {}, 'The program ran into erased flash'],
  ['.word 0x0001', [0x0001], {}, 'The opcode is reserved'],
  ['xch', [0x9204], {}, FOREIGN],
  ['las', [0x9205], {}, FOREIGN],
  ['lac', [0x9206], {}, FOREIGN],
  ['lat', [0x9207], {}, FOREIGN],
  ['des', [0x940b], {}, FOREIGN],
  ['eijmp', [0x9419], {}, FOREIGN],
  ['eicall', [0x9519], {}, FOREIGN],
  ['sleep', [0x9588], {}, UNMODELLED],
  ['spm', [0x95e8], {}, UNMODELLED],
];

describe.each(ENGINES)('$name', (engine) => {
  const counter = () => loadProgram(engine, encode('inc', { d: 2 }), encode('rjmp', { k: -2 }));

  test.each(FAULTS)('faults at %s and changes nothing (%#)', async (text, words, pairs, cause) => {
    const machine = await loadProgram(engine, encode('ldi', { d: 0, k: 7 }), words);
    machine.stackLimit = STATIC_END;
    for (const [address, value] of Object.entries(pairs))
      writePair(machine.data, Number(address), value);
    const expected = Buffer.from(machine.data.with(16, 7));

    const stop = machine.run(1000);
    expect(stop.reason).toBe('fault');
    expect(describeStop(stop, machine, 'core.S:12')).toBe(
      `${cause}: "${text}" at 0x0002, core.S:12.`,
    );
    expect([machine.pc, machine.cycles]).toEqual([2, 1]);
    expect(expected.equals(machine.data)).toBe(true);
  });

  test('uses the last byte of SRAM and the lowest of the stack', async () => {
    const machine = await loadProgram(engine, encode('sts', { k: RAMEND }), encode('push'));
    machine.stackLimit = STATIC_END;
    machine.data[0] = 9;
    writePair(machine.data, SPL, STATIC_END);
    expect(machine.run(1000).reason).toBe('break');
    expect([machine.data[RAMEND], machine.data[STATIC_END]]).toEqual([9, 9]);
  });

  test('stops endless recursion where the stack meets static data', async () => {
    const machine = await loadProgram(engine, encode('rcall', { k: -1 }));
    machine.stackLimit = STATIC_END;
    expect(machine.run(1e6)).toMatchObject({ fault: { kind: 'stack-overflow' } });
    expect(machine.cycles).toBe((3 * (RAMEND + 1 - STATIC_END)) / 2);
  });

  test('stops at BREAK, does not count it, and stays there', async () => {
    const machine = await loadProgram(engine, encode('nop'));
    for (let run = 0; run < 2; run++) {
      const message = describeStop(machine.run(1000), machine);
      expect([message, machine.cycles]).toEqual([
        'The chip stopped for BREAK: "break" at 0x0002.',
        1,
      ]);
    }
  });

  test.each([
    [0, 0, 0],
    [0.5, 1, 2],
    [2, 3, 0],
    [3000, 3000, 0],
    [3001, 3001, 2],
    [3002, 3003, 0],
  ])('under a limit of %d, ends the instruction it began', async (maxCycles, cycles, pc) => {
    const machine = await counter();
    expect(machine.run(maxCycles)).toEqual({ reason: 'cycle-limit', byteAddress: pc, maxCycles });
    expect([machine.cycles, machine.data[2]]).toEqual([cycles, Math.ceil(cycles / 3) % 256]);
  });

  test('names the limit', async () => {
    const machine = await counter();
    expect(describeStop(machine.run(3000), machine)).toBe(
      'The limit of 3,000 cycles was reached: "inc r2" at 0x0000.',
    );
  });

  test('arrives before it checks the limit or the instruction', async () => {
    const machine = await loadProgram(engine, encode('nop'), [0xffff]);
    expect(machine.run(0, 0)).toEqual({ reason: 'arrived', byteAddress: 0 });
    expect(machine.run(1, 2)).toEqual({ reason: 'arrived', byteAddress: 2 });
  });

  test('arrives inside a loop that it has run through before', async () => {
    const machine = await counter();
    machine.run(3000);
    expect(machine.run(Infinity, 2)).toEqual({ reason: 'arrived', byteAddress: 2 });
    expect(machine.cycles).toBe(3001);
  });

  test('counts on past 2^32 cycles', async () => {
    const machine = await counter();
    machine.cycles = 2 ** 32 - 10;
    machine.run(3000);
    expect(machine.cycles).toBe(2 ** 32 + 2990);
  });
});
