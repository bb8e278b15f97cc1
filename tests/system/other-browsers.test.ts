/** One short run through the site in each of the engines that the other tests do not use. */
import { createHmac } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../support/browser.ts';
import { sha512Hex } from '../support/message-forms.ts';
import { KEYS, startFirefox, startWebKit } from '../support/other-browsers.ts';

test.each([
  ['Firefox', startFirefox],
  ['WebKit', startWebKit],
])('%s hashes, steps and edits, and goes on without the server', async (_, start) => {
  const { address, stopServing } = await serveSite();
  onTestFinished(stopServing);
  const browser = await start();
  onTestFinished(async () => void (await browser.stop()), 60_000);
  const element = (selector: string) => `document.querySelector(${JSON.stringify(selector)})`;
  const textOf = (selector: string) =>
    expect.poll(() => browser.evaluate(`${element(selector)}?.textContent ?? ''`), {
      timeout: 60_000,
    });
  const DIGEST = '[aria-label="Digest"]';

  await browser.goto(`${address}#/hash?core=sha512-walk&text=`);
  await textOf(DIGEST).toBe(sha512Hex(''));
  await browser.evaluate(`${element('textarea')}.focus()`);
  await browser.type('typed');
  await textOf(DIGEST).toBe(sha512Hex('typed'));

  await browser.goto(`${address}#/hash?core=sha256-asm&text=abc&key=k`);
  await textOf('[aria-label="Tag"]').toBe(createHmac('sha256', 'k').update('abc').digest('hex'));

  await browser.goto(`${address}#/debug?core=sha512-walk&text=abc&round=3`);
  await textOf('[data-testid=position]').toMatch(/Round 3/);
  const cycle = () => browser.evaluate(`${element('[aria-label="Cycle"]')}.textContent`);
  const before = await cycle();
  await browser.type(KEYS.right);
  await textOf('[aria-label="Cycle"]').not.toBe(before);

  await browser.goto(`${address}#/edit?core=sha512-walk&file=sha512%2Fround.inc&line=1`);
  await textOf('main').toMatch('All checks pass');
  await browser.evaluate(`${element('.cm-content')}.focus()`);
  await browser.type(`nop ${KEYS.enter}`);
  await textOf('main').toMatch(/All checks pass.*\+80/);

  await expect
    .poll(() => browser.evaluate(`!!${element('[aria-label="Ready for offline use"]')}`))
    .toBe(true);
  stopServing();
  await browser.goto(`${address}?lang=en#/hash?core=sha512-walk-edited&text=offline`);
  await textOf(DIGEST).toBe(sha512Hex('offline'));
  await textOf('main').toMatch('An edited draft of sha512-walk, which passes');
});
