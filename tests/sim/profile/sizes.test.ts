import { expect, test } from 'vitest';
import { buildForChip } from '../../../sim/core/build.ts';
import { measureCore } from '../../../sim/core/measure.ts';
import { deviceOf } from '../../../sim/device/devices.ts';
import { measureSizes } from '../../../sim/profile/sizes.ts';
import { sum } from '../../../sim/sum.ts';
import { finish } from '../../../sim/task.ts';
import { coreById, CORES, debugOf, imageOf } from '../../support/cores.ts';

const filesOf = (core) => ({ core, image: imageOf(core), debug: debugOf(core) });
const byName = (rows) => Object.fromEntries(rows.map(({ name, bytes }) => [name, bytes]));
function totalsOf(files) {
  const { flash, ram } = finish(measureSizes(files));
  const [flashBytes, ramBytes] = [flash, ram].map((rows) => sum(rows.map(({ bytes }) => bytes)));
  return { flashBytes, ramBytes };
}

test.each(CORES)('the parts of $id sum to its flash and RAM', (core) => {
  expect(core).toMatchObject(totalsOf(filesOf(core)));
});

test('on another chip they sum to the figures there', () => {
  const built = buildForChip(filesOf(coreById('groestl256-small')), deviceOf({ chip: 'attiny45' }));
  expect(measureCore(built)).toMatchObject(totalsOf(built));
});

test('tables and arrays have the standard’s sizes, and a loop’s label is no function', () => {
  const { flash, ram } = finish(measureSizes(filesOf(coreById('sha512-walk'))));
  expect(byName(flash)).toMatchObject({ 'k (table)': 80 * 8, 'initial_state (table)': 8 * 8 });
  expect(flash[0].name).toBe('block');
  expect(byName(flash)).not.toHaveProperty('next_round');
  expect(byName(ram)).toMatchObject({ w: 80 * 8, 'context: state': 64, 'context: pending': 128 });
});
