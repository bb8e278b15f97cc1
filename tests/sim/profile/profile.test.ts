import { describe, expect, test } from 'vitest';
import { ChipError } from '../../../sim/chip/chip-error.ts';
import { Runner } from '../../../sim/run/runner.ts';
import { sourceLineText } from '../../../sim/image/lookup.ts';
import { FORMS } from '../../../sim/isa/table.ts';
import { flameBoxes } from '../../../sim/profile/flame.ts';
import { kindOf } from '../../../sim/profile/kinds.ts';
import { differenceRows, GROUPINGS, rowsBy, totalOf } from '../../../sim/profile/profile.ts';
import { sampleProgram } from '../../../sim/profile/samples.ts';
import { finish } from '../../../sim/task.ts';
import { coreById, CORES, hashOnChip, seededBytes } from '../../support/cores.ts';
import { programOf } from '../../support/recordings.ts';

const samplesOf = (id, message: Uint8Array | string = 'abc') =>
  finish(sampleProgram(programOf(id, message)));
const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);
const named = (rows, name) => rows.find((row) => row.name === name);

test.each(CORES)('every grouping of $id sums to the cycles of hashing', (core) => {
  const message = seededBytes(core.blockBytes + 3);
  const samples = samplesOf(core.id, message);
  const total = totalOf(samples);
  expect(total.cycles).toBe(hashOnChip(core, message).cycles);
  for (const grouping of GROUPINGS) {
    const rows = rowsBy(samples, grouping);
    const [cycles, loads, stores] = ['cycles', 'loads', 'stores'].map((field) => sum(rows, field));
    expect({ cycles, loads, stores }).toEqual(total);
  }
  const kinds = rowsBy(samples, 'kind');
  expect(named(kinds, 'load').cycles).toBe(2 * total.loads);
  expect(named(kinds, 'store').cycles).toBe(2 * total.stores);
});

test('the kinds agree with the instruction table', () => {
  for (const form of FORMS) {
    const kind = kindOf({ form, d: 1, r: 2 });
    expect(kind === 'flash load', form.mnemonic).toBe(form.memory === 'flash');
    expect(kind === 'call or return').toBe(['call', 'return'].includes(form.flow));
    expect(kind === 'other').toBe(['nop', 'wdr', 'break', 'sleep', 'spm'].includes(form.mnemonic));
  }
  const add = FORMS.find(({ mnemonic }) => mnemonic === 'add');
  expect(kindOf({ form: add, d: 3, r: 3 })).toBe('shift or bit');
});

test('the chain makes 600 loads and 400 stores of the state in each of 24 rounds', () => {
  const inRounds = samplesOf('sha3-256-chain').filter(({ stack }) => stack.length > 1);
  const outside = ['absorb', 'pad', 'squeeze'];
  const rows = rowsBy(
    inRounds.filter(({ phase }) => !outside.includes(phase)),
    'region',
  );
  expect(named(rows, 'state')).toMatchObject({ loads: 24 * 600, stores: 24 * 400 });
});

test('a row leads to the first moment of its line, phase or function', () => {
  const program = programOf('sha512-walk', 'abc');
  const samples = finish(sampleProgram(program));
  const first = new Map();
  const runner = new Runner(program);
  do {
    const line = sourceLineText(program.debug, runner.chip.pc);
    for (const name of [runner.scene.phase, runner.scene.frame && line])
      if (!first.has(name)) first.set(name, runner.cycle);
  } while (runner.step());
  const rows = [...rowsBy(samples, 'line'), ...rowsBy(samples, 'phase')];
  for (const { name, firstCycle } of rows.filter((row) => row.name !== '(host call)'))
    expect(firstCycle, name).toBe(first.get(name));
  expect(named(rowsBy(samples, 'function'), 'init').firstCycle).toBe(0);
});

test('a difference has the rows of both cores, and sums to the difference of the totals', () => {
  const [rotate, walk] = [samplesOf('sha512-rotate'), samplesOf('sha512-walk')];
  for (const grouping of GROUPINGS) {
    const rows = differenceRows(rowsBy(rotate, grouping), rowsBy(walk, grouping));
    const differences = rows.map(({ difference }) => difference);
    expect(sum(differences, 'cycles')).toBe(totalOf(rotate).cycles - totalOf(walk).cycles);
  }
  const phases = differenceRows(rowsBy(rotate, 'phase'), rowsBy(walk, 'phase'));
  expect(phases[0]).toMatchObject({ name: 'move', difference: { stores: 80 * 48 } });
  expect(phases[0].sides[1]).toBeUndefined();
  expect(named(phases, 'maj').difference).toEqual({ cycles: 0, loads: 0, stores: 0 });
});

test('a call that does not return is an error, not a short profile', () => {
  const program = { ...programOf('sha512-walk', 'abc'), callCycleLimit: 1000 };
  expect(() => finish(sampleProgram(program))).toThrow(ChipError);
});

describe('the flame chart', () => {
  const samples = samplesOf('sha512-c');

  test.each(['cycles', 'loads', 'stores'])('fills each box with its children, in %s', (measure) => {
    const boxes = flameBoxes(samples, measure, 'kind');
    const at = (depth) => boxes.filter((box) => box.depth === depth);
    expect(sum(at(0), 'amount')).toBe(totalOf(samples)[measure]);
    for (const { start, amount, depth } of boxes.filter(({ grouping }) => grouping !== 'kind')) {
      const inside = at(depth + 1).filter(
        (box) => box.start >= start && box.start < start + amount,
      );
      expect(sum(inside, 'amount')).toBe(amount);
    }
  });

  test("gives the block function the manifest's cycles, less its CALL", () => {
    const boxes = flameBoxes(samplesOf('sha512-walk'), 'cycles', 'phase');
    const functions = boxes.filter(({ grouping, depth }) => grouping === 'function' && depth > 0);
    expect(functions.map(({ amount }) => amount + 4)).toContain(
      coreById('sha512-walk').blockCycles,
    );
  });
});
