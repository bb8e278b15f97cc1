/** What travels in a link, and the browser's history. */
import { expect, test } from 'vitest';
import { recordingOf } from '../support/recordings.ts';
import { debugPage, openDebugger } from './debug-page.ts';
import { useSite } from './site.ts';

const site = useSite();

const menu = (page, name) =>
  page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name, exact: true });
const visit = (page, link) => page.evaluate((hash) => (location.hash = hash), link);

test('the output length and the shortcut reach every page that uses them', async () => {
  const cycles = recordingOf('shake128-chain', 'abc', 400).timeline.totalCycles.toLocaleString(
    'en',
  );
  const page = await site.open('#/compare?tab=profile&core=shake128-chain&length=400&shortcut=off');
  await page.getByText(`(400 bytes out of SHAKE) in ${cycles} cycles`).waitFor();
  const toDebug = page.locator('main a[href^="#/debug"]').first();
  expect(await toDebug.getAttribute('href')).toContain('length=400');
  await page.getByRole('link', { name: 'Race', exact: true }).click();
  await page.getByText(`of ${cycles} cycles`).waitFor();
  expect(await toDebug.getAttribute('href')).toContain('length=400');
  expect(await menu(page, 'DRBG').getAttribute('href')).toContain('shortcut=off');
});

test('a picture’s own choices reach the presenter and an embed', async () => {
  const page = await site.open('#/learn?lesson=sigma&step=2');
  const { press } = debugPage(page);
  await page.getByRole('radio', { name: 'σ1', exact: true }).click();
  await press('i');
  expect(await page.getByLabel('Embed code').inputValue()).toContain('sigma=sigma1');
  await press('Escape');
  await page.getByRole('button', { name: 'Present' }).click();
  await page.getByRole('button', { name: 'Stop presenting (Esc)' }).waitFor();
  await page.getByText(/^σ1\(x\) =/).waitFor();

  await visit(page, '#/debug?core=sha3-256-chain&round=0&view=diffusion');
  await page.getByRole('button', { name: 'Second input…' }).click();
  await page.getByText('Another message').click();
  await page.getByRole('dialog').getByRole('textbox').fill('abd');
  await expect.poll(() => page.url()).toContain('text2=abd');
  await visit(page, `${new URL(page.url()).hash}&mode=embed`);
  await page.reload();
  await expect.poll(() => page.locator('figure').textContent()).toContain('3of 1,600 bits differ');
});

test('a delayed write of the address never undoes a navigation', async () => {
  const { page, press, cycle } = await openDebugger(site, 'core=sha512-walk');
  // The second step's write waits. The page is then kept busy until it is overdue.
  await page.evaluate(async () => {
    for (const key of ['ArrowRight', 'ArrowRight']) {
      dispatchEvent(new KeyboardEvent('keydown', { key }));
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    for (const end = performance.now() + 200; performance.now() < end;);
    location.hash = '#/learn';
    dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight' }));
  });
  await page.getByRole('heading', { name: 'Learn on the live chip' }).waitFor();
  expect(new URL(page.url()).hash).toBe('#/learn');

  await menu(page, 'Debug').click();
  await page.getByTestId('position').getByText('Round 0').waitFor();
  const start = await cycle();
  await press('+', '+', '+', '+', '+', 'Space');
  await expect.poll(cycle).toBeGreaterThan(start + 100);
  await page.goBack();
  await page.getByRole('heading', { name: 'Learn on the live chip' }).waitFor();
  expect(new URL(page.url()).hash).toBe('#/learn');
});

test('on a 320 px screen, pages start at the top, Back returns, and none scrolls sideways', async () => {
  const page = await site.open('#/compare', { viewport: { width: 320, height: 640 } });
  const main = page.getByRole('main');
  const top = () => main.evaluate(({ scrollTop }) => scrollTop);
  await expect
    .poll(() => main.evaluate((each) => Object.assign(each, { scrollTop: 900 }).scrollTop))
    .toBe(900);
  await menu(page, 'Learn').click();
  await page.getByRole('heading', { name: 'Learn on the live chip' }).waitFor();
  expect(await top()).toBe(0);
  await page.goBack();
  await expect.poll(top).toBe(900);

  for (const [link, text] of [
    ['compare', 'Claims'],
    ['hash', 'ddaf35'],
    ['debug?cycle=12863&set=12863.a.ff', 'What-if:'],
    ['learn?lesson=avr&step=4', '1 cycle'],
    ['learn?lesson=avr&mode=present', 'A byte at a time'],
    ['compare?tab=choose', 'sha512-fast'],
    ['compare?tab=race', 'Round 1'],
    ['compare?tab=profile', 'loads and'],
    ['compare?tab=leaks', 'Does the time'],
    ['drbg', 'Instantiate'],
    ['edit', 'Open in'],
    ['own', 'ELF'],
  ]) {
    await visit(page, `#/${link}`);
    await main.getByText(text).first().waitFor({ state: 'attached' });
    const excess = await main.evaluate((element) =>
      [document.documentElement, element].map((each) => each.scrollWidth - each.clientWidth),
    );
    expect.soft(excess, link).toEqual([0, 0]);
  }
});
