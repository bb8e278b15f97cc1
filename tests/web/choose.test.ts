import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  curveColours,
  familiesOf,
  familyOf,
  MOST_CURVES,
} from '../../web/pages/compare/choose/families.ts';
import { overlaps, placeLabels } from '../../web/pages/compare/choose/labels.ts';
import { byteCount, readNeeds } from '../../web/pages/compare/choose/needs.ts';
import { CORES } from '../support/cores.ts';

test.each([
  ...['4096', ' 4,096 ', '4k', '4 KB', '4KiB', '4096 bytes'].map((typed) => [typed, 4096]),
  ['1.5k', 1536],
  ['2M', 2 ** 21],
  ...['', '0', '-1', '1.5', '1,5', '1e3', '4 kk', '1025M', 'NaN'].map((typed) => [
    typed,
    undefined,
  ]),
])('the size "%s" is %s', (typed, bytes) => {
  expect(byteCount(String(typed))).toBe(bytes);
});

test('a wrong filter is named and left out, and the others still count', () => {
  expect(readNeeds({ algorithm: 'md5', flash: 'big', ram: '1k', bytes: '0' }, CORES)).toMatchObject(
    {
      selection: { name: 'all' },
      bytes: 500,
      budget: { flashBytes: undefined, ramBytes: 1024 },
      problems: {
        algorithm: expect.stringContaining('md5'),
        flash: expect.stringContaining('big'),
        bytes: expect.any(String),
      },
    },
  );
});

test('study hashes are left out at first, unless the link charts one', () => {
  const nameOf = (params) => readNeeds(params, CORES).selection.name;
  expect([{}, { curves: 'sha512-walk' }, { curves: 'sha512-walk_sha1-asm' }].map(nameOf)).toEqual([
    'standards',
    'standards',
    'all',
  ]);
  expect(readNeeds({ most: 'toString' }, CORES)).toMatchObject({
    most: 'speed',
    problems: { most: expect.stringContaining('toString') },
  });
});

test('no two families share a colour', () => {
  const families = familiesOf(CORES);
  expect(new Set(families.map(({ colour }) => colour)).size).toBe(families.length);
});

test('the grey family holds exactly the hashes that are no current standard', () => {
  expect(CORES.filter((core) => familyOf(core).name === 'others')).toEqual(
    CORES.filter(({ standing }) => standing !== 'standard'),
  );
});

test('no two curves share a colour', () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(CORES, { maxLength: MOST_CURVES }), (cores) => {
      expect(new Set(curveColours(cores).filter(Boolean)).size).toBe(cores.length);
    }),
  );
});

test('labels stay in the frame, off each other and off every dot', () => {
  const frame = { left: 0, top: 0, right: 300, bottom: 200 };
  const point = fc.record({
    x: fc.nat(300),
    y: fc.nat(200),
    text: fc.string({ minLength: 1, maxLength: 12 }),
  });
  fc.assert(
    fc.property(fc.array(point, { maxLength: 25, size: 'max' }), (points) => {
      const boxes = placeLabels(points, frame).map(({ box }) => box);
      const dots = points.map(({ x, y }) => ({ left: x, right: x, top: y, bottom: y }));
      for (const box of boxes) {
        expect(
          Math.min(box.left, box.top, 300 - box.right, 200 - box.bottom),
        ).toBeGreaterThanOrEqual(0);
        expect(
          [...boxes, ...dots].filter((other) => other !== box && overlaps(box, other)),
        ).toEqual([]);
      }
    }),
  );
  expect(placeLabels([{ x: 295, y: 100, text: 'edge' }], frame)).toMatchObject([{ side: -1 }]);
});
