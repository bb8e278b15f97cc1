import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { button, clipboard, expectText, pickFiles } from './hash-page.ts';
import { useSite } from './site.ts';

const site = useSite();

const keyBox = (page) => page.getByRole('textbox', { name: 'Key', exact: true });
const expectTag = (page, key, message = 'abc') =>
  expect
    .poll(() => page.getByLabel('Tag', { exact: true }).allTextContents())
    .toEqual([createHmac('sha256', key).update(message).digest('hex')]);
const stored = (page) =>
  page.evaluate(() =>
    JSON.stringify([
      location.href,
      history.state,
      { ...localStorage },
      { ...sessionStorage },
      [...document.links].map(({ href }) => href),
    ]),
  );

test('a key makes a tag, survives the debugger and Back, and is stored nowhere', async () => {
  const page = await site.open('#/hash?core=sha256-asm');
  await button(page, 'Add a key for HMAC').click();
  await expectTag(page, '');
  await keyBox(page).fill('sesame');
  await expectTag(page, 'sesame');
  await expectText(page, /agrees with the chip.*Outer hash.*key ⊕ opad/);
  expect(await stored(page)).not.toContain('sesame');

  await page.getByRole('link', { name: 'Step through block 3' }).click();
  await expectText(page, 'Block 3, outer hash');
  expect(await stored(page)).not.toContain('sesame');
  await page.goBack();
  await expectTag(page, 'sesame');
  await button(page, 'Copy link').click();
  const link = await clipboard(page);

  await page.reload();
  await expectText(page, 'A key is never stored');
  await page.goto(link);
  await expectTag(page, 'sesame');
  expect(await stored(page)).not.toContain('sesame');
  await pickFiles(page, { 'a.txt': Buffer.from('file') });
  await expectTag(page, 'sesame', 'file');
});

test('the Constant time tab maps the residue, and uses SHAKE’s output length', async () => {
  const page = await site.open('#/compare?tab=leaks&core=shake128-chain&bytes=3&length=200');
  await expectText(page, 'every message of 3 bytes with 200 bytes of output');
  await expectText(page, /After hashing[1-9]\d+ bytes.*After shake128_chain_wipeNothing is left/);
});
