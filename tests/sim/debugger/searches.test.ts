import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { breakpointsGoal } from '../../../sim/debugger/breakpoints.ts';
import { explainNext } from '../../../sim/debugger/explain.ts';
import { heatBefore, logAccesses } from '../../../sim/debugger/heat.ts';
import { meaningOf, meaningText, regionsOf } from '../../../sim/debugger/meaning.ts';
import { momentAt } from '../../../sim/debugger/moment.ts';
import { nearestStart, positionText, startOf } from '../../../sim/debugger/position.ts';
import { stepStartAt } from '../../../sim/debugger/recording.ts';
import { DEFAULT_DEVICE } from '../../../sim/device/devices.ts';
import { Runner } from '../../../sim/run/runner.ts';
import { seek, touching } from '../../../sim/debugger/seek.ts';
import { nextAction, READ, touchOf, WRITE } from '../../../sim/debugger/touches.ts';
import { traceAt } from '../../../sim/debugger/trace.ts';
import { readPair } from '../../../sim/device/memory-map.ts';
import { finish } from '../../../sim/task.ts';
import { coreById, seededBytes } from '../../support/cores.ts';
import { recordingOf } from '../../support/recordings.ts';

const recording = recordingOf('sha512-walk', seededBytes(130));
const { program, timeline } = recording;
const { data: layout } = coreById('sha512-walk');

/** Every moment that a breakpoint stops at, going one way. */
function stops(breakpoint, direction = 1) {
  const goal = breakpointsGoal(recording, [{ enabled: true, ...breakpoint }]);
  const found = [];
  let at = direction > 0 ? 0 : timeline.totalCycles;
  while ((at = finish(seek(recording, at, direction, goal))) !== undefined) found.push(at);
  return found;
}

describe('breakpoints', () => {
  test('a phase stops each time it begins, the same in both directions', () => {
    const trigger = { kind: 'phase', phase: 'sync' };
    const forward = stops({ trigger });
    expect(forward).toEqual(
      timeline
        .spans('phase')
        .filter(({ phase }) => phase === 'sync')
        .map(({ start }) => start),
    );
    expect(forward.length).toBeGreaterThan(16);
    expect(stops({ trigger }, -1)).toEqual(forward.toReversed());
  });

  test('a line stops once a visit, and only in the block and round asked for', () => {
    const { path, line } = recording.lines.lineAt(momentAt(recording, startOf(timeline, 0, 0)).pc);
    const trigger = { kind: 'line', path, line };
    expect(stops({ trigger })).toHaveLength(160);
    expect(stops({ trigger, round: 40 })).toEqual([
      startOf(timeline, 0, 40),
      startOf(timeline, 1, 40),
    ]);
    expect(stops({ trigger, round: 40, block: 1 })).toEqual([startOf(timeline, 1, 40)]);
    expect(stops({ trigger, enabled: false })).toEqual([]);
    expect(stops({ trigger: { ...trigger, line: 9999 } })).toEqual([]);
  });

  test('an address stops at each block', () => {
    const trigger = { kind: 'address', byteAddress: program.blockEntry };
    expect(stops({ trigger })).toEqual([startOf(timeline, 0), startOf(timeline, 1)]);
  });

  test('a watchpoint sees the host write the message and the core read it', () => {
    const watch = (use) =>
      stops({ trigger: { kind: 'watch', addresses: [layout.buffer + 100], use } });
    expect(watch('write').map((cycle) => momentAt(recording, cycle).next.call.name)).toEqual([
      'update',
    ]);
    expect(watch('read').map((cycle) => momentAt(recording, cycle).scene.block)).toEqual([0]);
    expect(watch('access')).toHaveLength(2);
  });
});

describe('who wrote it and who reads it', () => {
  const actions = [];
  const runner = new Runner(program);
  let unexplained = 0;
  for (let action = nextAction(runner); action; action = nextAction(runner)) {
    const { cycle } = runner;
    const before = cycle < 4000 ? runner.chip.data.slice() : undefined;
    actions.push({ cycle, action });
    runner.step();
    before?.forEach((byte, address) => {
      if (byte !== runner.chip.data[address] && !(touchOf(action, address) & WRITE)) unexplained++;
    });
  }

  test('no byte changes without a write being seen', () => {
    expect(unexplained).toBe(0);
  });

  test('the search that skips legs finds what a full scan finds', () => {
    const address = fc.oneof(
      fc.nat(31),
      fc.constantFrom(0x5d, 0x5f),
      fc.integer({ min: 0x100, max: layout.buffer + 140 }),
      fc.integer({ min: 0x10d0, max: 0x10ff }),
    );
    const property = fc.property(address, fc.nat(timeline.totalCycles), (byte, near) => {
      const from = stepStartAt(recording, near);
      const written = actions.findLast(
        ({ cycle, action }) => cycle < from && touchOf(action, byte) & WRITE,
      );
      const read = actions.find(
        ({ cycle, action }) => cycle > from && touchOf(action, byte) & READ,
      );
      expect(finish(seek(recording, from, -1, touching([byte], WRITE)))).toBe(written?.cycle);
      expect(finish(seek(recording, from, 1, touching([byte], READ)))).toBe(read?.cycle);
    });
    fc.assert(property, { numRuns: 80 });
  });

  test('the heat map counts each schedule word written once in a block', () => {
    const block = timeline.block(0);
    const log = logAccesses(recording, block);
    const { address, bytes } = regionsOf(program).find(({ name }) => name === 'w');
    const writes = (cycle) => [
      ...new Set(heatBefore(DEFAULT_DEVICE, log, cycle).writes.subarray(address, address + bytes)),
    ];
    expect(writes(block.start)).toEqual([0]);
    expect(writes(block.end)).toEqual([1]);
  });
});

describe('words', () => {
  test('a byte in Y’s window means its variable', () => {
    const moment = momentAt(recording, startOf(timeline, 0, 19));
    const meaning = meaningOf(regionsOf(program), moment, readPair(moment.data, 28) + 35);
    expect(meaningText(meaning)).toBe('byte 3 of e');
  });

  test('a load is explained with its variable, address and new value', () => {
    const round = startOf(timeline, 0, 19);
    const load = traceAt(recording, round).steps.find(
      ({ instruction }) => instruction.pointer?.pointer === 'Y' && instruction.k === 35,
    );
    const moment = momentAt(recording, load.cycle);
    const { assembly, sentence, effects, cycles } = explainNext(program, moment);
    const address = (readPair(moment.data, 28) + 35).toString(16).padStart(4, '0');
    const register = `r${load.instruction.d}`;
    expect([assembly, cycles]).toEqual([`ldd ${register}, Y+35`, 2]);
    expect(sentence).toBe(
      `Loads byte 3 of e (at 0x${address}) into ${register}. Y stays as it is.`,
    );
    expect(effects[0]).toMatch(
      new RegExp(
        `^${register}: 0x.. → 0x${moment.data[load.dataAddress].toString(16).padStart(2, '0')}$`,
      ),
    );
  });

  test.each(['sha512-c', 'sha3-256-fast'])(
    'every instruction that %s runs has a whole explanation',
    (id) => {
      const other = recordingOf(id, 'abc');
      const seen = new Set();
      for (const runner = new Runner(other.program); nextAction(runner); runner.step()) {
        const kind = runner.nextInstruction?.form ?? runner.nextCall;
        if (seen.has(kind)) continue;
        seen.add(kind);
        expect(explainNext(other.program, momentAt(other, runner.cycle)).sentence).toMatch(
          /^[A-Z][^{}]+\.$/,
        );
        expect(
          JSON.stringify(explainNext(other.program, momentAt(other, runner.cycle))),
        ).not.toMatch(/undefined|NaN|r-1/);
      }
      expect(seen.size).toBeGreaterThan(25);
    },
  );

  test('positions read from the outside in', () => {
    const store = timeline
      .spans('phase', timeline.spanAt('round', startOf(timeline, 0, 19)))
      .find(({ phase }) => phase === 'store');
    const text = (cycle) => positionText(program, momentAt(recording, cycle).scene);
    expect([0, store.start, timeline.totalCycles].map(text)).toEqual([
      'init() › host call',
      'Block 0 › Round 19 › store',
      'Done',
    ]);
  });

  test('a block or round past the end is refused, or taken as the last', () => {
    expect(() => startOf(timeline, 2)).toThrow(
      'There is no block 2: this message has 2 blocks, 0 to 1.',
    );
    expect(() => startOf(timeline, 0, 80)).toThrow(
      'There is no round 80: a block of this core has 80 rounds, 0 to 79.',
    );
    expect(nearestStart(timeline, { block: 7, round: 99, phase: 'chi' })).toBe(
      startOf(timeline, 1, 79),
    );
  });
});
