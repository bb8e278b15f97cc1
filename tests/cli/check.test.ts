import { expect, test } from 'vitest';
import { sha512Hex } from '../support/message-forms.ts';
import { avrhash, failingStream, jsonLines, piped, scratch, sha512 } from './run.ts';

const ABC = sha512Hex('abc');
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

test.each<[string, (name: string) => string | Uint8Array]>([
  ['a clean list', (name) => `${ABC}  ${name}\n`],
  ['no final line end', (name) => `${ABC}  ${name}`],
  ['CRLF', (name) => `${ABC}  ${name}\r\n`],
  ['a BOM', (name) => `\ufeff${ABC}  ${name}\n`],
  ['UTF-16', (name) => utf16(`${ABC}  ${name}\r\n`)],
  ['big-endian UTF-16', (name) => utf16(`${ABC}  ${name}\r\n`).swap16()],
  ['blank lines and comments', (name) => `\n# sums\n \n${ABC}  ${name}\n\n`],
  ['*name', (name) => `${ABC} *${name}\n`],
  ['spaces at a line’s end', (name) => `${ABC}  ${name} \t\n`],
  ['one space', (name) => `${ABC} ${name}\n`],
  ['upper-case hex', (name) => `${ABC.toUpperCase()}  ${name}\n`],
  ['tagged lines', (name) => `SHA512 (${name}) = ${ABC}\n`],
  ['OpenSSL’s lines', (name) => `SHA2-512(${name})= ${ABC}\n`],
])('checks %s', async (_, list) => {
  const name = scratch({ 'é (1).txt': 'abc' })('é (1).txt');
  const run = await sha512(['--check'], piped(list(name)));
  expect(run).toEqual({ status: 0, stdout: `${name}: OK\n`, stderr: '' });
});

test('reads back its own list of odd names, escaped as sha512sum does', async () => {
  const at = scratch({ 'a\nb\\n\r ': 'abc' });
  const { stdout: list } = await sha512([at('a\nb\\n\r ')]);
  expect(list).toBe(`\\${ABC}  ${at('a')}\\nb\\\\n\\r \n`);
  const run = await sha512(['-c', scratch({ list })('list')]);
  expect(run).toMatchObject({ status: 0, stdout: `\\${at('a')}\\nb\\\\n\\r : OK\n` });
});

test('a changed or missing file fails with status 1, and the rest is checked', async () => {
  const at = scratch({ changed: 'abd', good: 'abc' });
  const list = piped(...['changed', 'gone', 'good'].map((name) => `${ABC}  ${at(name)}\n`), 'junk');
  const run = await sha512(['--check'], list);
  expect(run.status).toBe(1);
  expect(run.stdout).toBe(
    `${at('changed')}: FAILED\n${at('gone')}: FAILED open or read\n${at('good')}: OK\n`,
  );
  expect(run.stderr).toContain('2 of 3 files failed');

  expect(jsonLines((await sha512(['--check', '--json'], list)).stdout)).toMatchObject([
    { name: at('changed'), digest: sha512Hex('abd'), ok: false },
    { name: at('gone'), ok: false },
    { name: at('good'), bytes: 3, ok: true },
  ]);
});

test.each([
  ['not a digest and a name', ABC.slice(0, 99)],
  ['has 32 bytes, and SHA-512 gives 64', `${ABC.slice(0, 64)}  file`],
  ['marked SHA3-512', `SHA3-512 (file) = ${ABC}`],
])('a line that cannot be checked is never passed over: %s', async (cause, line) => {
  const name = scratch({ good: 'abc' })('good');
  const run = await sha512(['--check'], piped(`${ABC}  ${name}\n${line}\n`));
  expect(run).toMatchObject({ status: 2, stdout: `${name}: OK\n` });
  expect(run.stderr).toMatch(new RegExp(`line 2: .*${cause}`));
});

test.each([
  ['No line is a digest', ''],
  ['No line is a digest', 'some\nprose\n'],
  ['limited to 16 MiB', ' '.repeat(2 ** 24 + 1)],
])('refuses a list, saying %s', async (cause, list) => {
  const run = await sha512(['--check'], piped(list));
  expect(run).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test('SHAKE takes its length from the list, unless --length insists', async () => {
  const shake = ['hash', '--core', 'shake256-chain'];
  const { stdout: list } = await avrhash([...shake, '--length', '5', scratch({ a: 'a' })('a')]);
  expect((await avrhash([...shake, '--check'], piped(list))).status).toBe(0);
  expect((await avrhash([...shake, '--check', '--length', '6'], piped(list))).status).toBe(2);
});

test('a check that a closed pipe cuts short is quiet, but has not passed', async () => {
  const list = piped(`${ABC}  ${scratch({ a: 'abc' })('a')}\n`);
  const run = await sha512(['--check'], { ...list, stdout: failingStream('EPIPE') });
  expect(run).toMatchObject({ status: 1, stderr: '' });
});

test.each(['fw.bin.sha512', 'fw.bin.SHA512SUM', 'fw.bin.sha512.txt', 'fw.bin.sum'])(
  'a bare digest in %s checks fw.bin',
  async (list) => {
    const at = scratch({ 'fw.bin': 'abc', [list]: `\ufeff${ABC.toUpperCase()} \r\n\r\n` });
    const stdout = `${at('fw.bin')}: OK\n`;
    expect(await sha512(['-c', at(list)])).toEqual({ status: 0, stdout, stderr: '' });
  },
);

test.each([
  ['a.sha512', `${sha512Hex('')}\n`, 1, 'failed the check'],
  ['a.sha512', `${ABC}\n${ABC}\n`, 2, 'line 2: This is not a digest and a name'],
  ['a.sha256', ABC.slice(0, 64), 2, 'has 32 bytes'],
  ['a.notes', ABC, 2, 'a digest without a name'],
])('a bare digest in %s does not pass, case %#', async (list, text, status, cause) => {
  const run = await sha512(['-c', scratch({ a: 'abc', [list]: text })(list)]);
  expect(run).toMatchObject({ status, stderr: expect.stringContaining(cause) });
});

test('a list from standard input cannot pass by naming standard input', async () => {
  const run = await sha512(['-c'], piped(`${sha512Hex('')}  -\n`));
  expect(run).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('is the list') });
});

test.each([
  ['sha512-256-walk', 'SHA512/256'],
  ['sha3-256-chain', 'SHA3-256'],
  ['groestl256-asm', 'GROESTL256'],
])('%s reads back its own --tag line', async (core, tag) => {
  const hash = ['hash', '--core', core];
  const { stdout: list } = await avrhash([...hash, '--tag', scratch({ a: 'a' })('a')]);
  expect(list.split(' ')[0]).toBe(tag);
  expect((await avrhash([...hash, '-c'], piped(list))).status).toBe(0);
});
