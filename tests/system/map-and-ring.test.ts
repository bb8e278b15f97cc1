import { expect, test } from 'vitest';
import { useSite } from './site.ts';

const site = useSite();
const figureText = (page) => () => page.locator('figure').first().textContent();
const PHONE = { viewport: { width: 390, height: 844 }, reducedMotion: 'reduce' } as const;

/** In pixels on the screen. */
const smallestText = (page) =>
  page
    .locator('figure > div > svg text')
    .evaluateAll((texts) =>
      Math.min(
        ...texts
          .filter((text) => text.getScreenCTM().a > 0)
          .map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a),
      ),
    );

test('the map leads to an access by key and by mouse, and keeps its choices in the link', async () => {
  const page = await site.open('#/debug?core=sha512-walk&round=3&view=accesses', PHONE);
  await page.getByRole('button', { name: /^S: .* Show it alone/ }).click();
  await expect.poll(figureText(page)).toContain('384 stores in S');
  expect(await smallestText(page)).toBeGreaterThanOrEqual(11);
  const map = page.getByRole('slider', { name: /access map/ });
  await map.press('ArrowUp');
  await expect.poll(figureText(page)).toMatch(/Next, “ldd r\d+, Y\+32” loads/);
  await map.press('z');
  await expect.poll(() => page.url()).toMatch(/band=S.*zoom=8r|zoom=8r.*band=S/);
  // The copy's last store is in the top right corner.
  const { width } = await map.boundingBox();
  const position = { x: width - 3, y: 3 };
  await map.hover({ position });
  await expect.poll(() => page.getByRole('tooltip').textContent()).toMatch(/stores .* S\[15\]/);
  await map.click({ position });
  await expect.poll(figureText(page)).toMatch(/Next, .* stores .* S\[15\]/);
});

test('the landing page leads to the ring, which steps by link', async () => {
  const page = await site.open('', PHONE);
  const card = page.getByRole('region', { name: 'The chaining order' });
  await page.getByText('Step through block 0').waitFor();
  await card.scrollIntoViewIfNeeded();
  await card.getByRole('img', { name: /^Link \d+ of 24/ }).waitFor();
  await card.getByRole('link', { name: 'Open in Debug' }).click();
  await page.getByRole('button', { name: 'Next link' }).click();
  await page.keyboard.press('n');
  await expect
    .poll(figureText(page))
    .toContain('Link 2 of 24. Lane 2, from (0,2), belongs at (2,1)');
  expect(await smallestText(page)).toBeGreaterThanOrEqual(11);
});

test('a clicker follows the chain lesson a link a press, both ways', async () => {
  const page = await site.open('#/learn?lesson=chain&mode=present');
  await expect.poll(figureText(page)).toContain('Link 1 of 24');
  for (const [key, link] of [
    ['PageDown', 2],
    ['PageDown', 3],
    ['PageUp', 2],
    ['PageDown', 3],
    ['PageDown', 4],
  ] as const) {
    await page.keyboard.press(key);
    await expect.poll(figureText(page)).toContain(`Link ${link} of 24`);
  }
  await page.keyboard.press('PageDown');
  await page.getByRole('heading', { name: 'Pick up what is in the way' }).waitFor();
});
