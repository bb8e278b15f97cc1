import { expect, test } from 'vitest';
import { emphasisParams, linkedEmphasis } from '../../web/workbench/present/embed-link.ts';
import { seededBytes } from '../support/cores.ts';

test('any set of marked bytes comes back from its link', () => {
  for (let count = 1; count < 200; count += 7) {
    const addresses = [...seededBytes(count, `mark ${count}`)];
    const params = emphasisParams({ unit: 'round', selection: { label: '', addresses } });
    const { unit, selection } = linkedEmphasis(params);
    expect(unit).toBe('round');
    expect(new Set(selection.addresses)).toEqual(new Set(addresses));
  }
});

test('neighbours share a range, and the usual needs no parameter', () => {
  const selection = { label: '', addresses: [0x141, 3, 2, 0x140, 9] };
  expect(emphasisParams({ unit: 'instruction', selection })).toEqual({ mark: '2-3_9-9_140-141' });
  expect(emphasisParams({ unit: 'instruction', selection: undefined })).toEqual({});
});

test('what cannot be read is left out', () => {
  const { unit, selection } = linkedEmphasis({ unit: 'leap', mark: '9-2_0-ffff_x_4-5' });
  expect([unit, selection.addresses]).toEqual(['instruction', [4, 5]]);
});
