/**
 * Every library of release 0.1.0 is still exported, with the files that builds name and the names
 * that programs use. tests/system/released-c.test.ts holds their types, with avr-gcc.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { avrhash, scratch } from '../cli/run.ts';
import { CORES, DRBGS, EXAMPLE, libraryName } from './catalogue.ts';

const FILES = [
  'README.md',
  'LICENSE',
  'Makefile',
  'library.properties',
  'library.json',
  'extras/example.c',
  'extras/fits.ld',
];

async function expectLibrary(id: string, files: string[], names: string[]) {
  const at = scratch();
  expect(await avrhash(['export', '--core', id, '--out', at()])).toMatchObject({ status: 0 });
  const header = `src/${libraryName(id)}.h`;
  expect(readdirSync(at(), { recursive: true })).toEqual(
    expect.arrayContaining([...FILES, header, ...files]),
  );
  const code = readFileSync(at(header), 'utf8').replace(/\/\*[^]*?\*\//g, '');
  expect(code.match(/\w+/g)).toEqual(expect.arrayContaining(names));
}

const prefixed = (prefix: string, names: string) =>
  names.split(' ').map((name) => `${prefix}_${name}`);

test.each([...CORES, EXAMPLE])('$id', async ({ id }) => {
  const name = libraryName(id);
  await expectLibrary(
    id,
    [`src/${name}.${id.endsWith('-c') ? 'c' : 'S'}`, 'examples/Digest/Digest.ino'],
    [
      ...prefixed(name, `ctx init update final hash${id.startsWith('shake') ? ' squeeze' : ''}`),
      ...prefixed(name.toUpperCase(), 'DIGEST_BYTES BLOCK_BYTES CONTEXT_BYTES'),
    ],
  );
});

test.each(DRBGS)('$id', async ({ id }) => {
  const name = libraryName(id);
  await expectLibrary(
    id,
    [`src/${name}.c`, `src/${name}_core.S`, 'examples/Generate/Generate.ino'],
    [
      'drbg_status',
      ...prefixed(name, 'ctx instantiate reseed generate begin read end uninstantiate'),
      ...prefixed('DRBG', 'MIN_ENTROPY_BYTES MAX_REQUEST_BYTES RESEED_INTERVAL'),
      ...prefixed(
        'DRBG',
        'OK NOT_INSTANTIATED TOO_LITTLE_ENTROPY TOO_LONG RESEED_REQUIRED OUT_OF_ORDER',
      ),
    ],
  );
});
