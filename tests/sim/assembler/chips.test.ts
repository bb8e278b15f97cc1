import { expect, test } from 'vitest';
import { deviceOf } from '../../../sim/device/devices.ts';
import { assembled } from '../../support/assembly.ts';
import { lines } from './cases.ts';

function refusal(chip: string, source: string) {
  const result = assembled(lines(source), {}, deviceOf({ chip }));
  if (result.ok === true) throw new Error('It assembled.');
  return { ...result, messages: result.diagnostics.map(({ message }) => message) };
}

test.each([
  ['attiny85', 'mul r0, r1', 'The ATtiny85 has no instruction "mul".'],
  ['atmega328p', 'elpm', 'The ATmega328P has no instruction "elpm".'],
  ['atmega2560', 'des 1', 'The ATmega2560 has no instruction "des".'],
  ['attiny45', '.skip 4098', 'The program takes 4,098 bytes, and the ATtiny45’s flash has 4 KB.'],
  ['atmega2560', 'ldi r30, lo8(gs(x))¦.data¦x:', 'needs a linker stub for "x"'],
  [
    'atmega2560',
    'x: .word pm(x)¦.section .debug_macro, "G", @progbits, g, comdat',
    'needs a linker stub for "x"',
  ],
])('the %s refuses %j', (chip, source, message) => {
  expect(refusal(chip, source).messages).toEqual([expect.stringContaining(message)]);
});

test('many uses of one missing instruction hide no other cause', () => {
  const { unfit, messages } = refusal('attiny45', `${'mul r0, r1¦'.repeat(3000)}call 0`);
  expect(unfit.lacking).toEqual(['mul', 'call']);
  expect(messages.slice(-2)).toEqual([
    expect.stringContaining('"call"'),
    expect.stringContaining('6,004 bytes'),
  ]);
});

test('a wrong source is not called unfit', () => {
  expect(refusal('attiny45', 'call nowhere').unfit).toBeUndefined();
});
