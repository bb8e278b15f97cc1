import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { unpackSection } from '../../sim/image/elf-compression.ts';

const CONTENTS = Buffer.from('line table '.repeat(999));

function unpack(method: number, bytes: number, packed = deflateSync(CONTENTS)) {
  const header = Buffer.from(Uint32Array.of(method, bytes, 1).buffer);
  return unpackSection('.debug_line', Buffer.concat([header, packed]), 'elf');
}

test('a section that node:zlib packed is unpacked', () => {
  expect(Buffer.from(unpack(1, CONTENTS.length))).toEqual(CONTENTS);
});

test.each([
  ['zstd', 2, CONTENTS.length, /uses zstd/],
  ['more data than it says', 1, 10, /is damaged/],
  ['less data than it says', 1, CONTENTS.length + 1, /ends too soon/],
  ['a size past the limit', 1, 2 ** 31, /more than 32 MiB/],
])('a section with %s is named as such', (_, method, bytes, message) => {
  expect(() => unpack(method, bytes)).toThrow(message);
});
