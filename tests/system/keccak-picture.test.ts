import { expect, test } from 'vitest';
import { useSite } from './site.ts';

const site = useSite();
const figureText = (page) => () => page.locator('figure').first().textContent();

test('the chain stands beside its baseline, and a lane can be picked', async () => {
  const page = await site.open('#/debug?core=sha3-256-chain&round=4');
  await expect.poll(figureText(page)).toContain('600 loads, 400 stores');
  await expect.poll(figureText(page)).toContain('792 loads, 592 stores');
  const lane = page.locator('figure').getByRole('button', { name: /^lane \(1,3\)/ });
  await lane.click();
  await expect.poll(() => lane.getAttribute('aria-pressed')).toBe('true');
});

test('a fast core says where its round starts, and leads to a slice', async () => {
  const page = await site.open('#/debug?core=sha3-256-fast&round=4');
  await expect.poll(figureText(page)).toContain('starts after π of round 4');
  await page.getByRole('button', { name: 'Go to slice 3' }).click();
  await expect.poll(figureText(page)).toContain('Slice 3 in the registers');
});

test('the sponge leads to a block', async () => {
  const page = await site.open('#/debug?core=shake128-chain&length=400&view=sponge');
  await page.getByRole('button', { name: 'Go to block 2' }).click();
  await expect.poll(figureText(page)).toContain('nothing XORed in');
});

test('diffusion starts from one bit, and takes another second input', async () => {
  const page = await site.open('#/debug?core=sha3-256-chain&round=0&view=diffusion');
  await expect.poll(figureText(page)).toContain('1of 1,600 bits differs');
  await page.getByRole('button', { name: 'Second input…' }).click();
  await page.getByLabel('Bit to flip').fill('24');
  await expect.poll(figureText(page)).toContain('from 0 to 23');
  await page.getByText('Another message').click();
  // c is 0x63 and d is 0x64.
  await page.getByRole('dialog').getByRole('textbox').fill('abd');
  await expect.poll(figureText(page)).toContain('3of 1,600 bits differ');
});
