import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { attempt } from '../../sim/errors.ts';
import { digestMisfit, formatChecksum, parseChecksumList } from '../../sim/input/checksum-list.ts';
import { findCore } from '../../sim/input/core-id.ts';
import { parseExpected } from '../../sim/input/expected-digest.ts';
import { judgeFiles, verdictOnMessage } from '../../sim/input/list-verdicts.ts';
import { parseHexBytes } from '../../sim/input/hex-bytes.ts';
import { messageBytes } from '../../sim/input/message.ts';
import { toHex } from '../../sim/text/numbers.ts';
import { progressText } from '../../sim/text/progress.ts';
import { coreById, CORES } from '../support/cores.ts';
import { sha512Hex } from '../support/message-forms.ts';

const MIB = 2 ** 20;
const WALK = coreById('sha512-walk');
const ABC = sha512Hex('abc');
const madeOf = (...pieces: string[]) =>
  fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 });

describe('hex bytes', () => {
  test('any bytes come back from any notation', () => {
    const prefix = fc.constantFrom('', '0x', '0X', '\\x');
    const separator = fc.constantFrom(' ', ', ', ':', '-', '\r\n', ',\n\t', '\u00a0');
    fc.assert(
      fc.property(
        fc.uint8Array(),
        prefix,
        separator,
        fc.boolean(),
        (bytes, before, between, upper) => {
          const digits = Array.from(bytes, (byte) => toHex([byte]));
          const text = digits
            .map((pair) => before + (upper ? pair.toUpperCase() : pair))
            .join(between);
          expect(parseHexBytes(text)).toEqual(bytes);
          expect(parseHexBytes(`{${text}};`)).toEqual(bytes);
        },
      ),
    );
  });

  test('damaged text is refused with a position, or read without losing a digit', () => {
    fc.assert(
      fc.property(madeOf('1', 'a', '2B', '0x', '\\x', ' ', '\n', ',', 'g', '😀', '!'), (text) => {
        const { value, problem } = attempt(() => parseHexBytes(text));
        if (!value) return void expect(problem).toMatch(/position \d+/);
        expect(text).not.toMatch(/g|😀|!/u);
        expect(toHex(value).replaceAll('0', '')).toBe(text.toLowerCase().replace(/[^12ab]/g, ''));
      }),
      { numRuns: 3000 },
    );
  });
});

test('a typed message may have exactly 1 MiB, counted in bytes', () => {
  expect(messageBytes({ format: 'text', source: 'é'.repeat(MIB / 2) }).length).toBe(MIB);
  expect(messageBytes({ format: 'hex', source: '0x00, '.repeat(MIB) }).length).toBe(MIB);
  expect(() => messageBytes({ format: 'text', source: `${'é'.repeat(MIB / 2)}.` })).toThrow(
    '1 MiB',
  );
  expect(() => messageBytes({ format: 'hex', source: '0'.repeat(20 * MIB) })).toThrow('1 MiB');
});

test('an algorithm’s name alone suggests its first core', () => {
  for (const typed of ['SHA-3', 'sha3_256'])
    expect(() => findCore(CORES, typed)).toThrow('The nearest is sha3-256-');
  expect(() => findCore(CORES, 'sha3-256')).toThrow('The nearest is sha3-256-chain');
});

describe('checksum lists', () => {
  test('any digest and name come back from their line', () => {
    const digest = fc.uint8Array({ minLength: 1 }).map((bytes) => toHex(bytes));
    const name = madeOf('a', 'n', ' ', '*', '\\', '\n', '\r', '(', ') = ab', 'é', '\u2028').filter(
      Boolean,
    );
    const list = fc.array(fc.record({ digest, name }, { noNullPrototype: true }));
    fc.assert(
      fc.property(list, fc.constantFrom('\n', '\r\n', '\r', '\n\n'), (checksums, lineEnd) => {
        const lines = parseChecksumList(
          checksums.map((each) => formatChecksum(each)).join(lineEnd),
        );
        expect(lines.map(({ checksum }) => checksum)).toEqual(checksums);
      }),
    );
  });

  test('any text gives whole digests with names, or lines marked as unreadable', () => {
    fc.assert(
      fc.property(madeOf('ab', 'C', ' ', '*', '\\', '\n', 'SHA512 (', ') = ', '\0'), (text) => {
        const lines = parseChecksumList(text);
        expect(lines).toHaveLength(text.split('\n').filter((line) => line.trim()).length);
        for (const { checksum } of lines.filter((line) => line.checksum)) {
          expect(checksum.digest).toMatch(/^([0-9a-f]{2})+$/);
          expect(checksum.name).not.toBe('');
        }
      }),
      { numRuns: 1000 },
    );
  });

  test('a line of several megabytes is read', () => {
    const digest = 'ab'.repeat(6 * MIB);
    expect(parseChecksumList(`${digest}  a`)[0].checksum.digest.length).toBe(digest.length);
    expect(parseChecksumList(digest)).toEqual([{ lineNumber: 1, bareDigest: digest }]);
    expect(parseChecksumList('\r'.repeat(MIB))).toEqual([]);
  });

  test.each(['SHA512/256', 'SHA2-512/256', 'SHA512t256', 'sha512-256'])('%s is one tag', (tag) => {
    const checksum = { tag, digest: ABC.slice(0, 64) };
    expect(digestMisfit(checksum, coreById('sha512-256-walk'), 32)).toBeUndefined();
    expect(digestMisfit(checksum, coreById('sha3-256-chain'), 32)).toContain(tag);
  });
});

describe('an expected digest', () => {
  const verdict = (text: string, digest = ABC) =>
    verdictOnMessage(parseExpected(text, WALK, 64), digest);

  test.each([
    ABC.toUpperCase(),
    ` ${ABC}\n`,
    `0x${ABC}`,
    ABC.replace(/../g, '$& '),
    ABC.replace(/.{16}/g, '$& '),
    ABC.replace(/.{64}/g, '$&\r\n'),
    `${ABC}  -`,
    `${ABC}  cafe`,
    `${ABC} *my file.txt\n`,
    `SHA512 (a) = ${ABC}`,
  ])('%j is compared', (text) => {
    expect(verdict(text)).toBe('match');
    expect(verdict(text, sha512Hex('abd'))).toBe('mismatch');
  });

  test.each([
    [ABC.slice(0, 64), 'has 32 bytes'],
    [`${ABC.slice(0, 64)}  file.iso`, 'has 32 bytes'],
    [`${ABC}00`, 'has 65 bytes'],
    [ABC.slice(1), 'odd length'],
    [`SHA3-512 (a) = ${ABC}`, 'marked SHA3-512'],
    [`${ABC}  a.txt\njunk`, 'Line 2'],
  ])('%j is refused', (text, cause) => {
    expect(() => verdict(text)).toThrow(cause);
  });

  // Each line or file is written NAME=CONTENT, and a file without content is not hashed yet.
  test.each([
    ['./dir/a=1 dir\\b=2', 'a=1 b=3 c=1', 'match mismatch unlisted', ''],
    ['a=1', 'a=1 b=2 c=3', 'match unlisted unlisted', ''],
    ['a=1', 'renamed=1', 'match', ''],
    ['-=1', 'a=1 b=2', 'match mismatch', ''],
    ['a=1 b=2 c=3', 'a=1 b', 'match -', 'c'],
    ['a/x=1 b/x=2', 'x=1', 'uncertain', 'b/x'],
    ['a/x=1 b/x=2', 'x=1 x=1', 'uncertain uncertain', ''],
    ['a/x=1 b/x=2', 'x=1 x=3', 'uncertain mismatch', ''],
    ['a/x=1 b/x=1', 'x=1', 'match', 'b/x'],
    ['x=1 x=1', 'x=1', 'match', ''],
    ['a/x=1', 'x=1 x=2', 'uncertain uncertain', ''],
    ['\u00e9=1', 'e\u0301=1 b=2', 'match unlisted', ''],
  ])('lines %s beside files %s give %s', (lines, files, verdicts, unmatched) => {
    const named = (text: string) =>
      text.split(' ').map((each) => {
        const [name, content] = each.split('=');
        return { name, digest: content && sha512Hex(content) };
      });
    const judged = judgeFiles(named(lines), named(files));
    expect(judged.verdicts.map((each) => each ?? '-').join(' ')).toBe(verdicts);
    expect(judged.unmatched.map(({ name }) => name).join(' ')).toBe(unmatched);
  });
});

test.each([
  [{ doneBytes: 1536, totalBytes: 10 * MIB, elapsedMs: 100 }, '1.5 KiB of 10 MiB'],
  [{ doneBytes: 2 * MIB, totalBytes: 10 * MIB, elapsedMs: 3000 }, '2 MiB of 10 MiB, 12 s left'],
  [{ doneBytes: MIB, totalBytes: 121 * MIB, elapsedMs: 2000 }, '1 MiB of 121 MiB, 4 min left'],
  [{ doneBytes: MIB, totalBytes: 1024 * MIB, elapsedMs: 20_000 }, '1 MiB of 1 GiB, 5.7 h left'],
  [{ doneBytes: 300, elapsedMs: 3000 }, '300 bytes so far'],
])('progress %j reads %s', (progress, text) => {
  expect(progressText(progress)).toBe(text);
});
