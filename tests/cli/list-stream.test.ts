/** A checksum list is read as it arrives. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { losslessText, originalBytes } from '../../cli/file-names.ts';
import { listLines } from '../../cli/list-lines.ts';
import { parseChecksumList } from '../../sim/input/checksum-list.ts';
import { sha512Hex } from '../support/message-forms.ts';
import { piped, recorder, scratch, sha512 } from './run.ts';

const ABC = sha512Hex('abc');

test('wherever the chunks end, the lines are those of the whole text', async () => {
  const text = fc.string({ unit: fc.constantFrom('ab  é', '😀', '\r', '\n', '#', 'cd') });
  const encoding = fc.constantFrom('utf8', 'utf16le');
  await fc.assert(
    fc.asyncProperty(text, encoding, fc.integer({ min: 1, max: 7 }), async (list, as, size) => {
      const bytes = Buffer.from(`\ufeff${list}`, as);
      const chunks = [];
      for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
      const lines = [];
      for await (const some of listLines({ chunks })) lines.push(...some);
      expect(lines).toEqual(parseChecksumList(list));
    }),
  );
});

test('any bytes come back from a name, and UTF-8 reads as itself', () => {
  const nameOf = (bytes: Uint8Array) => losslessText(Buffer.from(bytes).toString('latin1'));
  fc.assert(
    fc.property(fc.uint8Array(), fc.string({ unit: 'binary' }), (bytes, text) => {
      const mixed = Buffer.concat([Buffer.from(text), bytes]);
      expect(originalBytes(nameOf(mixed))).toEqual(mixed);
      expect(nameOf(Buffer.from(text))).toBe(text);
    }),
  );
});

test('a verdict is printed before the next line is asked for', async () => {
  const name = scratch({ a: 'abc' })('a');
  const stdout = recorder();
  let printedSoFar;
  function* chunks() {
    yield Buffer.from(`${ABC}  ${name}\n`);
    printedSoFar = stdout.text;
  }
  await sha512(['-c'], { stdout, stdin: () => ({ chunks: chunks() }) });
  expect(printedSoFar).toBe(`${name}: OK\n`);
});

test('20 bad lines are named and the rest counted, unless --warn asks for all', async () => {
  const list = piped(`${ABC}  ${scratch({ a: 'abc' })('a')}\n`, 'junk\n'.repeat(1500));
  const { status, stderr } = await sha512(['-c'], list);
  expect([status, stderr.match(/, line /g).length]).toEqual([2, 20]);
  expect(stderr).toContain('1,500 lines could not be checked');
  expect((await sha512(['-cw'], list)).stderr.match(/, line /g)).toHaveLength(1500);
  expect(await sha512(['-c', '--status'], list)).toEqual({ status: 2, stdout: '', stderr: '' });
});
