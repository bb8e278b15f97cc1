import { expect, test } from 'vitest';
import { coreById, hashOnChip, seededBytes } from '../support/cores.ts';
import { avrhash, jsonLines } from './run.ts';

const leaks = (core: string, length: string, ...rest: string[]) =>
  avrhash(['leaks', '--core', core, '--length', length, ...rest]);

test.each([0, 112])(
  'a clean core passes at %i bytes, with the cycles of any message',
  async (length) => {
    const { cycles } = hashOnChip(coreById('sha512-walk'), seededBytes(length));
    const { status, stdout } = await leaks('SHA512-Walk', String(length), '--json');
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toEqual({
      core: 'sha512-walk',
      length,
      constantTime: true,
      verdict: 'constant-time',
      findings: [],
      secretAddresses: [],
      cycles,
      secrets: ['the message'],
    });
  },
);

test('secret addresses are listed, and are no failure', async () => {
  const { status, stdout } = await leaks('groestl256-asm', '1');
  expect(status).toBe(0);
  expect(stdout).toMatch(/is constant-time[^]*cost no time[^]*groestl\/\S+:\d+ +l\w+ /);
});

test('the leaky example fails, with its lines', async () => {
  const plain = await leaks('crc32-leaky', '1');
  expect(plain.status).toBe(1);
  expect(plain.stdout).toMatch(/^crc32-leaky leaks[^]*crc32-leaky\.S:\d+ +brne .*A branch/);

  const { status, stdout } = await leaks('crc32-leaky', '1', '--json');
  const finding = { kind: 'branch', source: { path: 'examples/crc32-leaky.S' } };
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ constantTime: false, findings: [finding, finding] });
});

test.each([
  [['--core', 'sha512-walk'], /--length/],
  [['--core', 'sha512-walk', '--length', '-1'], /whole number from 0 up, not "-1"/],
  [['--core', 'sha512-walk', '--length', '1.5'], /whole number/],
  [['--core', 'sha512-walk', '--length', '65,537'], /up to 64 KiB/],
  [['--core', 'sha512-wlak', '--length', '1'], /nearest is sha512-walk/],
  [['--length', '1'], /--core <id>.*--image <elf>/],
  [['--core', 'sha512-walk', '--image', 'a.elf', '--length', '1'], /cannot be used with/],
  [['--image', 'missing.elf', '--length', '1'], /missing\.elf: No such file/],
])('%j is bad usage', async (args, message) => {
  const run = await avrhash(['leaks', ...args]);
  expect(run).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('each --length gives a line, and a leak at any of them is a failure', async () => {
  const { status, stdout } = await leaks('crc32-leaky', '1', '--length', '0', '--json');
  expect(jsonLines(stdout)).toMatchObject([
    { length: 1, constantTime: false },
    { length: 0, constantTime: true },
  ]);
  expect(status).toBe(1);
  expect(await leaks('sha1-asm', '1', '--length', '65,537')).toMatchObject({
    status: 2,
    stdout: '',
  });
});
