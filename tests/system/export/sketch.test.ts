/** Builds an export's sketch as the Arduino IDE would, and runs it on simavr. */
import { expect, test } from 'vitest';
import { BOARDS, buildSketch } from '../../support/arduino.ts';
import { coreById } from '../../support/cores.ts';
import { exported } from '../../support/exports.ts';
import { referenceHex } from '../../support/references.ts';
import { printed, useWorkshop } from './workshop.ts';

const place = useWorkshop();

/** A sketch runs for ever. simavr ends when the chip sleeps with interrupts off. */
const HALT = 'void loop() { Serial.flush(); cli(); SMCR = 1; asm("sleep"); }';

test.concurrent.each([
  ['sha512-walk', 'uno'],
  ['sha3-256-fast', 'mega'],
] as const)('the sketch of %s prints the right digest on the %s', async (id, board) => {
  const library = exported(id);
  const [, sketch] = Object.entries(library.files).find(([name]) => name.endsWith('.ino'));
  const halting = sketch.replace('void loop() {}', HALT);
  expect(halting).not.toBe(sketch);
  const { elf, output } = await buildSketch(halting, board, [library]);
  expect(output).not.toMatch(/warning/i);

  const run = place({ 'sketch.elf': elf });
  const serial = await run('simavr', '-m', BOARDS[board].chip, '-f', '16000000', 'sketch.elf');
  expect(printed(serial).digest).toBe(referenceHex(coreById(id), Buffer.from('abc')));
});
