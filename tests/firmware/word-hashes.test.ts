/** SHA-256, SHA-1, BLAKE, BMW and Skein: their markers, and counters that no test message fills. */
import { describe, expect, test } from 'vitest';
import { messageProgram } from '../../sim/core/hash-calls.ts';
import { Hasher } from '../../sim/core/hasher.ts';
import { record, replayTo } from '../../sim/debugger/recording.ts';
import { stateWords } from '../../sim/debugger/state-words.ts';
import { wordHex } from '../../sim/run/words.ts';
import { finish } from '../../sim/task.ts';
import { toHex } from '../../sim/text/numbers.ts';
import { bootedChip, coreById, debugOf, imageOf, seededBytes } from '../support/cores.ts';
import { blake, compress } from '../support/models/blake.ts';
import { bmw256r1 } from '../support/models/bmw.ts';
import { sha1, sha256 } from '../support/models/sha32.ts';
import { digestOf, INITIAL_STATE, skein512to256, TYPE, ubi } from '../support/models/skein.ts';
import { blocksOf, bytesOf, padded, rootFractions } from '../support/models/words32.ts';
import { referenceHex } from '../support/references.ts';

/** Two blocks, so that one starts from a state that is not the initial one. */
const MESSAGE = seededBytes(100, 'rounds');
const indexed = (name, length) => Array.from({ length }, (_, index) => `${name}[${index}]`);

describe.each([
  ['sha256-asm', sha256, [...'abcdefgh']],
  ['sha256-fast', sha256, [...'abcdefgh']],
  ['sha1-asm', sha1, [...'abcde']],
  ['blake256-asm', blake.bind(null, 14), indexed('v', 16)],
  ['blake32-asm', blake.bind(null, 10), indexed('v', 16)],
  ['bmw256-r1-asm', bmw256r1, indexed('Q window', 16)],
  ['skein512-256-asm', skein512to256, indexed('v', 8)],
])('%s', (id, model, names) => {
  const core = coreById(id);

  test('has a model of its rounds that agrees with the reference', () => {
    expect(toHex(model(MESSAGE))).toBe(referenceHex(core, MESSAGE));
  });

  test('marks the state at the start of every round', () => {
    const expected = [];
    model(MESSAGE, (words) =>
      expected.push(Object.fromEntries(names.map((name, index) => [name, BigInt(words[index])]))),
    );

    const files = { core, image: imageOf(core), debug: debugOf(core) };
    const recording = finish(record(messageProgram(files, MESSAGE)));
    const { timeline } = recording;
    const marked = [];
    for (let block = 0; timeline.block(block); block++) {
      for (const { round, start } of timeline.spans('round', timeline.block(block)!)) {
        if (round < 0) continue;
        const { scene, chip } = replayTo(recording, start);
        const words = scene.states.flatMap((binding) => stateWords(binding, chip.data));
        marked.push(
          Object.fromEntries(words.map(({ name, bytes }) => [name, BigInt(`0x${wordHex(bytes)}`)])),
        );
      }
    }
    expect(marked).toEqual(expected);
  });
});

/** Starts a message, and overwrites fields of the context as if much had gone before. */
function resumed(id: string, fields: Record<string, Uint8Array>) {
  const core = coreById(id);
  const chip = bootedChip(core);
  const hasher = new Hasher(chip, core);
  for (const [field, bytes] of Object.entries(fields)) {
    const { offset } = debugOf(core).regions.find(({ name }) => name === field)!;
    chip.data.set(bytes, core.data.context + offset);
  }
  return toHex(hasher.update(MESSAGE).final().digest);
}

const counter = (bytes: bigint) => new Uint8Array(BigUint64Array.of(bytes).buffer);

describe.each([2n ** 29n - 64n, 2n ** 32n - 64n, 2n ** 56n - 64n])('after %d bytes', (before) => {
  test("BLAKE's counter and length field carry", () => {
    const total = 8n * (before + BigInt(MESSAGE.length));
    const bytes = padded(MESSAGE, 'BE');
    bytes[bytes.length - 9] |= 1;
    bytes.writeBigUInt64BE(total, bytes.length - 8);
    const [first, last] = blocksOf(bytes, 'BE');
    const middle = compress(14, rootFractions(Math.sqrt, 8), first, 8n * (before + 64n));
    expect(resumed('blake256-asm', { length: counter(before) })).toBe(
      toHex(bytesOf(compress(14, middle, last, total), 'BE')),
    );
  });

  test("Skein's position carries", () => {
    const fields = { position: counter(before), flags: Uint8Array.of(Number(TYPE.message)) };
    expect(resumed('skein512-256-asm', fields)).toBe(
      toHex(digestOf(ubi(INITIAL_STATE, MESSAGE, TYPE.message, undefined, before))),
    );
  });
});
