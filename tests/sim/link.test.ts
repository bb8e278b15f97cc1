import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitsInLink, formatLink, parseLink } from '../../sim/text/link.ts';

const tricky = (...more: string[]) =>
  fc.string({ unit: fc.constantFrom(...'+&#%=?/ \n\r\t\0aあ😀\ufeff', '%41', ...more) });

test('any text comes back from a link, also after a browser has parsed it', () => {
  fc.assert(
    fc.property(fc.oneof(tricky(), fc.string({ unit: 'binary' })), (text) => {
      const link = { page: 'hash', params: { text, core: 'sha512-walk' } };
      expect(parseLink(new URL(formatLink(link), 'http://localhost/').hash)).toEqual(link);
    }),
    { numRuns: 500 },
  );
});

test('any fragment opens as some link, whose values survive being written again', () => {
  fc.assert(
    fc.property(tricky('text=', '#/hash?', '%E3%81', '__proto__='), (fragment) => {
      const { page, params } = parseLink(fragment);
      expect(page).not.toBe('');
      expect(parseLink(formatLink({ page, params })).params).toEqual(params);
    }),
    { numRuns: 1000 },
  );
});

test.each([
  ['', { page: 'hash', params: {} }],
  ['#/Debug/?block=1', { page: 'debug', params: { block: '1' } }],
  ['#/hash?text=a+b=c&hex', { page: 'hash', params: { text: 'a b=c', hex: '' } }],
])('reads %j', (fragment, link) => {
  expect(parseLink(fragment)).toEqual(link);
});

test('a broken escape is reported, and its value kept as written', () => {
  expect(parseLink('#/hash?text=100%&core=x')).toMatchObject({
    params: { text: '100%', core: 'x' },
    damage: expect.stringContaining('"text"'),
  });
});

test('a link carries the debugger’s largest message, and owns up to what it cannot carry', () => {
  expect(fitsInLink({ text: '%'.repeat(65_536) })).toBe(true);
  for (const text of ['a'.repeat(2 ** 20), '\ud83d']) {
    expect(fitsInLink({ text })).toBe(false);
    expect(formatLink({ page: 'hash', params: { core: 'x', text } })).toBe('#/hash?core=x');
  }
});
