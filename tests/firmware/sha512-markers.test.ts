/** What the SHA-512 cores tell the debugger is true, by an independent model. */
import { describe, expect, test } from 'vitest';
import { replayTo } from '../../sim/debugger/recording.ts';
import { bytesAt, registersOf } from '../../sim/run/words.ts';
import { compress, INITIAL_STATES, littleEndian, padded, rotr, SIGMAS } from './sha512-model.ts';
import { FAMILY, MESSAGE, tracedBlock } from './sha512-trace.ts';

const IN_EVERY_CORE = ['big_sigma0', 'big_sigma1', 'ch', 'maj', 'new_a', 'new_e'];

function markedIn(id: string, t: number) {
  // The fast core's schedule comes first, and only one of t1 and t2 ever exists in a round.
  if (id.endsWith('-fast')) return [...IN_EVERY_CORE, 'w', t % 2 === 0 ? 't1' : 't2'];
  const names = [...IN_EVERY_CORE, 't1', 't2', ...(t < 16 ? [] : ['sigma0', 'sigma1'])];
  return id.endsWith('-c') ? names : [...names, 'w', 'k'];
}

/** Whole words, also of values that are marked a byte at a time. */
function markedValues(events) {
  const values = {};
  for (const { marker, bytes } of events.filter(({ marker }) => marker.kind === 'value'))
    values[marker.name] =
      (values[marker.name] ?? 0n) | (littleEndian(bytes) << BigInt(8 * marker.index));
  return values;
}

describe.each(FAMILY)('$id', ({ id, algorithm }) => {
  const model = compress(INITIAL_STATES[algorithm], padded(MESSAGE)).rounds;

  test('marks the padded block', () => {
    const events = tracedBlock(id).stretches.flatMap((stretch) => stretch.events);
    const inputs = events.filter(({ marker }) => marker.kind === 'input');
    expect(inputs.map(({ bytes }) => Buffer.from(bytes))).toEqual([padded(MESSAGE)]);
  });

  test('marks a to h at the start of every round', () => {
    const { recording, rounds } = tracedBlock(id);
    const marked = rounds.map(({ span }) => {
      const { scene, chip } = replayTo(recording, span.start);
      const wordAt = (address) => littleEndian(chip.data.subarray(address, address + 8));
      return Object.fromEntries(scene.states.map((at) => [at.marker.name, wordAt(at.address)]));
    });
    expect(marked).toEqual(model.map(({ variables }) => variables));
  });

  test('marks the values of every round', () => {
    expect(tracedBlock(id).rounds.map(({ events }) => markedValues(events))).toEqual(
      model.map(({ values }, t) =>
        Object.fromEntries(markedIn(id, t).map((name) => [name, values[name]])),
      ),
    );
  });
});

/** What each note of sigma.inc says will happen to the words in the banks, and its cycles. */
const STEPS = {
  copy: (banks, to, from) => [{ ...banks[from] }, 4],
  rotate_left: (banks, bank, bits) => [rotated(banks[bank], 64 - bits), 9 * bits],
  rotate_right: (banks, bank, bits) => [rotated(banks[bank], bits), 9 * bits],
  rename: (banks, bank, bytes, turn) => [{ ...rotated(banks[bank], 8 * bytes), turn }, 0],
  mask: (banks, bank, bits) => [
    { ...banks[bank], word: BigInt.asUintN(64 - bits, banks[bank].word) },
    1,
  ],
  xor: (banks, to, from, skew) => {
    expect((banks[to].turn + skew) % 8).toBe(banks[from].turn);
    return [{ ...banks[to], word: banks[to].word ^ banks[from].word }, 8];
  },
};

function rotated({ word, turn }, bits) {
  return { word: rotr(word, bits), turn };
}

test.each(['sha512-walk', 'sha512-fast'])('the notes of %s explain every sigma', (id) => {
  const { recording, stretches } = tracedBlock(id);
  const events = stretches.flatMap((stretch) => stretch.events);
  const seen = [];
  let [banks, operand, due, spare] = [{}, 0n, 0, 0];
  for (const { marker, cycle, bytes } of events) {
    if (marker.name === 'operand') {
      const [first, turn] = marker.numbers;
      const { data } = replayTo(recording, cycle).chip;
      operand = littleEndian(bytesAt(data, registersOf({ first, turn, bytes: 8 })));
      [banks, due, spare] = [{ [first]: { word: operand, turn } }, cycle, 0];
    } else if (marker.kind === 'note' && marker.name in STEPS) {
      const [after, cycles] = STEPS[marker.name](banks, ...marker.numbers);
      banks[marker.numbers[0]] = after;
      due += cycles;
      // The first rotation to the right also copies a byte.
      if (marker.name === 'rotate_right') spare = 1;
    } else if (marker.kind === 'value' && marker.name in SIGMAS) {
      const word = SIGMAS[marker.name](operand);
      expect(banks[marker.first]).toEqual({ word, turn: marker.turn });
      expect([littleEndian(bytes), cycle]).toEqual([word, due + spare]);
      seen.push(marker.name);
    }
  }
  expect(seen).toHaveLength(2 * 80 + 2 * 64);
});
