import { expect, test } from 'vitest';
import { coreResidue } from '../../sim/leaks/residue.ts';
import { finish } from '../../sim/task.ts';
import { residueMap } from '../../web/pages/compare/leaks/residue-map.ts';
import { coreById, imageOf, seededBytes } from '../support/cores.ts';

const residueOf = (core, outputBytes?) =>
  finish(coreResidue({ core, image: imageOf(core) }, seededBytes(3), outputBytes));
const addresses = (spans) =>
  spans.flatMap(({ address, bytes }) => Array.from({ length: bytes }, (_, at) => address + at));

test('the map draws each byte of the residue once, at its address and over its own area', () => {
  const core = coreById('sha512-walk');
  const residue = residueOf(core);
  const { rows, rowBytes, areas, secrets } = residueMap(core, residue);
  const drawn = (stretches) =>
    addresses(stretches.map(({ row, column, bytes }) => ({ address: rows[row] + column, bytes })));
  expect(residue.leftBytes).toBeGreaterThan(600);
  expect(drawn(secrets)).toEqual(addresses(residue.spans));
  expect(new Set(drawn(areas)).size).toBe(4096);
  for (const secret of secrets) {
    expect(secret.column + secret.bytes).toBeLessThanOrEqual(rowBytes);
    expect(areas.findLast((area) => drawn([area]).includes(secret.address)).place).toBe(
      secret.place,
    );
  }
});

test('the residue of SHAKE holds all of its output', () => {
  const { spans } = residueOf(coreById('shake128-chain'), 300);
  expect(spans.find(({ place }) => place === 'caller').bytes).toBe(300 - 32);
});
