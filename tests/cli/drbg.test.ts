import { expect, test } from 'vitest';
import { DRBG_ANSWERS, drbgOver } from '../support/drbgs.ts';
import { avrhash } from './run.ts';

const [PAPER, , , , , FULL] = DRBG_ANSWERS;

function drbg(options: Record<string, string>, ...flags: string[]) {
  const { entropy, nonce, personalization } = PAPER;
  const all = { core: 'sha3-256-chain', entropy, nonce, personalization, bytes: '50', ...options };
  const args = Object.entries(all).flatMap(([name, value]) => [`--${name}`, value]);
  return avrhash(['drbg', ...args, ...flags]);
}

test('prints a line of hex for each request', async () => {
  const stdout = `${PAPER.first}\n${PAPER.second}\n`;
  expect(await drbg({ calls: '2' })).toEqual({ status: 0, stdout, stderr: '' });
});

test.each(['avr8js', 'wasm'])('takes every string, on %s', async (engine) => {
  const { entropy, nonce, personalization, reseedEntropy: reseed, additional } = FULL;
  const strings = { entropy, nonce, personalization, reseed, additional };
  const options = {
    ...strings,
    engine,
    core: 'SHA3-256-Fast',
    calls: '2',
    bytes: String(FULL.bytes),
  };
  const { stdout } = await drbg(options, '--json');
  expect(JSON.parse(stdout).outputs).toEqual([FULL.first, FULL.second]);
});

test.each([true, false])('counts the cycles of all its calls (shortcut: %s)', async (shortcut) => {
  const { stdout } = await drbg({}, '--json', ...(shortcut ? [] : ['--no-shortcut']));
  const { cycles } = drbgOver('sha3-256-chain', shortcut);
  expect(JSON.parse(stdout)).toEqual({ outputs: [PAPER.first], cycles: cycles[50] });
});

test.each([
  [{ entropy: '00'.repeat(31) }, /refused to instantiate.*at least 32 bytes/],
  [{ reseed: '00' }, /refused to reseed.*at least 32 bytes/],
  [{ reseed: '' }, /refused to reseed/],
  [{ bytes: '65537' }, /65,536 bytes/],
  [{ bytes: '0' }, /whole number from 1 up/],
  [{ bytes: '1e3' }, /whole number/],
  [{ calls: '0' }, /--calls must be/],
  [{ calls: '300', bytes: '65536' }, /16 MiB/],
  [{ nonce: '0g' }, /--nonce: "g" at position 2/],
  [{ personalization: '00'.repeat(5000) }, /too large for the chip's SRAM.*5,048/],
  [{ additional: '00'.repeat(1281) }, /input to generate is too large/],
  [{ core: 'sha512-fast' }, /no DRBG over sha512-fast.*sha512-walk/],
  [{ core: 'sha3-256-chian' }, /nearest is sha3-256-chain/],
])('refuses bad input %#', async (options, message) => {
  expect(await drbg(options)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
