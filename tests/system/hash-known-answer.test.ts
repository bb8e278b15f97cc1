/** Where the site has no host implementation, the chip is checked on a known answer. */
import { expect, test } from 'vitest';
import { coreById } from '../support/cores.ts';
import { referenceHex } from '../support/references.ts';
import { expectDigest, expectText, region } from './hash-page.ts';
import { useSite } from './site.ts';

const site = useSite();
const SKEIN = coreById('skein512-256-asm');

test('the known answer is checked beside the digest of another message', async () => {
  const page = await site.open(`#/hash?core=${SKEIN.id}&text=other`);
  await expectDigest(page, referenceHex(SKEIN, Buffer.from('other')));
  await expectText(page, 'Host cross-check: none');
  const start = SKEIN.knownAnswer.digest.slice(0, 8);
  await expectText(page, `Known-answer check: for “abc” the chip gives ${start}…, as it should`);
});

test('the check runs on the chip: another core’s image fails it', async () => {
  const other = coreById('blake32-asm');
  const json = { cores: [{ ...other, knownAnswer: SKEIN.knownAnswer }], examples: [] };
  const page = await site.open('', {}, (blank) =>
    blank.route('**/manifest.json', (route) => route.fulfill({ json })),
  );
  await expectText(
    page,
    `gives ${other.knownAnswer.digest}, but the reference code gives ${SKEIN.knownAnswer.digest}`,
  );
});

test('a core that the host can check needs none', async () => {
  const page = await site.open('#/hash?core=blake256-asm&text=abc');
  await expectText(page, /Host cross-check: .* agrees/);
  expect(await region(page, 'Result').textContent()).not.toContain('Known-answer');
});
