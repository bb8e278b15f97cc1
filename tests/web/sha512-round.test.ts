/** The round's picture against an independent model. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stepStartAt } from '../../sim/debugger/recording.ts';
import { FLOW, flowModel, hashState } from '../../web/pictures/sha512/flow-model.ts';
import { slotsModel, tallyOf } from '../../web/pictures/sha512/slots-model.ts';
import { INITIAL_STATES } from '../firmware/sha512-model.ts';
import { referenceHex } from '../support/references.ts';
import { sampled } from '../support/thorough.ts';
import { DRAWN_CORES, isPartOf, MESSAGE, runOf, shownWord } from './sha512-run.ts';

/** By variant: the method, the slot of a in round t, and the bytes that round t copies. */
const walk = ['walk', (t) => 8 - (t % 8), (t) => (t % 8 === 7 ? 64 : 0)];
const EXPECTED = {
  walk,
  c: walk,
  rotate: ['rotate', () => 0, () => 48],
  unrolled: ['unrolled', (t) => (80 - t) % 8, () => 0],
  fast: ['long-walk', (t) => 7 + t, () => 0],
};

function variablesShown({ slots }) {
  const named = slots.filter(({ name }) => /^[a-h]$/.test(name));
  return Object.fromEntries(named.map((slot) => [slot.name, shownWord(slot)]));
}

describe.each(DRAWN_CORES)('$id', (core) => {
  const [method, slotOfA, bytesCopied] = EXPECTED[core.id.split('-').at(-1)];

  test('the model, and the hash state at the end, give the digest of node:crypto', () => {
    const { at, timeline, shape, blocks } = runOf(core.id);
    const shown = hashState(at(timeline.totalCycles), shape).map(shownWord);
    expect(shown).toEqual(blocks[1].state);
    const hex = shown.map((word) => word.toString(16).padStart(16, '0')).join('');
    expect(hex.slice(0, 2 * core.digestBytes)).toBe(referenceHex(core, MESSAGE));
  });

  test('every round shows its variables, its window, its values and its stores', () => {
    const { at, recording, rounds, shape } = runOf(core.id);
    expect(shape.method).toBe(method);
    expect(rounds).toHaveLength(160);
    for (const { span, variables, values } of rounds) {
      const t = span.round;
      const model = slotsModel(at(span.start), shape);
      expect(variablesShown(model)).toEqual(variables);
      expect(model.slots.find(({ name }) => name === 'a').index).toBe(slotOfA(t));
      expect(model.window).toBe({ walk: slotOfA(t), 'long-walk': t }[method] ?? 0);
      expect(tallyOf(model)).toMatchObject({
        computed: { bytes: 16, bytesDone: 0 },
        copied: { bytes: bytesCopied(t), bytesDone: 0 },
      });

      const flow = flowModel(at(stepStartAt(recording, span.end - 1)));
      const never = method === 'long-walk' ? ['t2', 't1'][t % 2] : undefined;
      for (const name of FLOW) {
        expect(shownWord(flow[name])).toBe(name === never ? undefined : values[name]);
        expect(flow[name].form === 'never').toBe(name === never);
      }
    }
  });

  test.each(sampled([7, 22], (t) => t === 22 || core.id === 'sha512-walk'))(
    'no instruction of round %i shows a byte under a wrong name',
    (t) => {
      const { at, rounds, shape } = runOf(core.id);
      const { span, variables, values } = rounds[t];
      const { steps, events } = at(span.start).trace;
      const renamed = events.find(
        ({ marker, cycle }) => marker.name === 'a' && marker.kind === 'state' && cycle > span.start,
      );
      const counts = new Set();
      for (const { cycle } of steps) {
        const view = at(cycle);
        const words = { ...variables, 'a′': values.new_a, 'e′': values.new_e };
        if (cycle >= renamed?.cycle) Object.assign(words, rounds[t + 1].variables);
        const wrong = slotsModel(view, shape).slots.filter(
          (slot) =>
            !isPartOf(slot, words[slot.name] ?? rounds[slot.name?.slice(1)]?.values.w ?? -1n),
        );
        const flow = flowModel(view);
        expect([...wrong, ...FLOW.filter((name) => !isPartOf(flow[name], values[name]))]).toEqual(
          [],
        );
        counts.add(flow.new_e.bytes.filter((byte) => byte !== undefined).length);
      }
      // The assembly makes the new e a byte at a time; compiled code may move it two at a time.
      expect(counts.size).toBeGreaterThanOrEqual(shape.followsY ? 9 : 5);
    },
  );

  test('outside the rounds, only live words are shown', () => {
    const { at, recording, timeline, shape, blocks } = runOf(core.id);
    const states = [INITIAL_STATES[core.algorithm], ...blocks.map(({ state }) => state)];
    expect(hashState(at(0), shape).flatMap(({ bytes }) => bytes)).toEqual(
      Array(64).fill(undefined),
    );

    for (const span of timeline.spans('round').filter(({ round }) => round < 0)) {
      const check = (cycle) => {
        const { stage, slots, pointer } = slotsModel(at(stepStartAt(recording, cycle)), shape);
        const named = slots.filter(({ name }) => name !== undefined);
        expect(pointer).toBeUndefined();
        if (span.block < 0) return expect(named).toEqual([]);
        const [before, after] = [states[span.block], states[span.block + 1]];
        const added = after.map((word, index) => BigInt.asUintN(64, word - before[index]));
        const variables = stage === 'before-rounds' ? before : added;
        for (const slot of named) {
          const word =
            variables['abcdefgh'.indexOf(slot.name)] ??
            blocks[span.block].rounds[slot.name.slice(1)].values.w;
          expect(isPartOf(slot, word)).toBe(true);
        }
        if (stage === 'after-rounds') expect(named).toHaveLength(8);
      };
      fc.assert(
        fc.property(
          fc.integer({ min: span.start, max: span.end - 1 }),
          (cycle) => void check(cycle),
        ),
        { numRuns: 12 },
      );
    }
  });
});
