import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exported } from '../support/exports.ts';
import { avrhash, scratch } from './run.ts';

const exportTo = (out: string, core = 'sha512-walk', ...more: string[]) =>
  avrhash(['export', '--core', core, '--out', out, ...more]);

test.each(['sha512-walk', 'drbg-sha3-256-chain-shortcut'])('writes %s, twice over', async (id) => {
  const at = scratch();
  expect(await exportTo(at('new/my lib'), id)).toMatchObject({ status: 0, stdout: '' });
  for (const [path, text] of Object.entries(exported(id).files))
    expect(readFileSync(at(`new/my lib/${path}`), 'utf8')).toBe(text);
  expect((await exportTo(at('new/my lib'), id)).status).toBe(0);
});

test('writes nothing over a changed file, unless forced', async () => {
  const at = scratch({ Makefile: 'mine', 'notes.txt': 'notes' });
  const stderr = expect.stringMatching(/Makefile.*--force/);
  expect(await exportTo(at())).toMatchObject({ status: 2, stderr });
  expect(readdirSync(at())).toEqual(['Makefile', 'notes.txt']);
  expect(readFileSync(at('Makefile'), 'utf8')).toBe('mine');

  expect((await exportTo(at(), 'sha512-walk', '--force')).stderr).toContain('Overwrote Makefile.');
  expect(readFileSync(at('Makefile'), 'utf8')).toBe(exported('sha512-walk').files.Makefile);
  expect(readFileSync(at('notes.txt'), 'utf8')).toBe('notes');
});

test('bad input is refused with its cause', async () => {
  const at = scratch({ file: '' });
  for (const [out, core, cause] of [
    [at('lib'), 'drbg-sha512', 'The nearest is drbg-sha512-walk'],
    [at('file'), 'sha512-walk', 'not a directory'],
    ['', 'sha512-walk', 'the name of a folder'],
  ]) {
    const stderr = expect.stringContaining(cause);
    expect(await exportTo(out, core)).toMatchObject({ status: 2, stderr });
  }
  expect(readdirSync(at())).toEqual(['file']);
});

test('keccak-fast is the whole family in one library', async () => {
  const at = scratch();
  const { status } = await avrhash(['export', '--core', 'keccak-fast', '--out', at()]);
  expect(status).toBe(0);
  expect(readFileSync(at('src/keccak_fast.h'), 'utf8')).toContain('#include "shake256_fast.h"');
});
