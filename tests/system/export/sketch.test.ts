/** Builds an export's sketch as the Arduino IDE would, and runs it on simavr. */
import { createHash, createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { BOARDS, buildSketch } from '../../support/arduino.ts';
import { coreById } from '../../support/cores.ts';
import { exported, exportedFamily } from '../../support/exports.ts';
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
  const [, sketch] = Object.entries(library.files).find(([name]) => name.endsWith('/Digest.ino'));
  const halting = sketch.replace('void loop() {}', HALT);
  expect(halting).not.toBe(sketch);
  const { elf, output } = await buildSketch(halting, board, [library]);
  expect(output).not.toMatch(/warning/i);

  const run = place({ 'sketch.elf': elf });
  const serial = await run('simavr', '-m', BOARDS[board].chip, '-f', '16000000', 'sketch.elf');
  expect(printed(serial).digest).toBe(referenceHex(coreById(id), Buffer.from('abc')));
});

async function serialOf(library, example: string, change: (sketch: string) => string) {
  const sketch = change(library.files[`examples/${example}/${example}.ino`]);
  const { elf, output } = await buildSketch(sketch, 'uno', [library]);
  expect(output).not.toMatch(/warning/i);
  const run = place({ 'sketch.elf': elf });
  return printed(
    await run('timeout', '30', 'simavr', '-m', 'atmega328p', '-f', '16000000', 'sketch.elf'),
  );
}

test.concurrent('a hash takes what is printed to it', async () => {
  const halting = (sketch) => sketch.replace('void loop() {}', HALT);
  const { digest } = await serialOf(exportedFamily('keccak-chain'), 'PrintDigest', halting);
  expect(digest).toBe(createHash('sha3-256').update('The answer is 42').digest('hex'));
});

test.concurrent("a sensor's message gets its tag", async () => {
  const once = (sketch) =>
    sketch.replace('delay(1000);', 'Serial.flush(); cli(); SMCR = 1; asm("sleep");');
  const { tag } = await serialOf(exported('sha256-asm'), 'SensorTag', once);
  const hmac = createHmac('sha256', 'an example key: never use it').update('number=1&reading=0');
  expect(tag).toBe(hmac.digest('hex').slice(0, 32));
});
