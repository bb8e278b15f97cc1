/** Reading and driving the Debug page. */
import { expect } from 'vitest';

export function debugPage(page) {
  const cycle = async () =>
    Number((await page.getByLabel('Cycle', { exact: true }).textContent()).replaceAll(',', ''));
  const position = () => page.getByTestId('position').textContent();
  const pane = (name) => page.getByRole('region', { name, exact: true });
  return {
    page,
    cycle,
    position,
    pane,
    /** SRAM draws neighbouring bytes as one element, so a byte is a place in it. */
    async clickByte(address) {
      const runs = pane('SRAM').locator('[data-address]');
      const find = () =>
        runs.evaluateAll(
          (all, at) =>
            all
              .map(({ dataset }) => [Number(dataset.address), Number(dataset.bytes)])
              .find(([first, bytes]) => at >= first && at < first + bytes),
          address,
        );
      await expect.poll(find).toBeDefined();
      const [first, bytes] = await find();
      const run = pane('SRAM').locator(`[data-address="${first}"]`);
      const { width } = await run.boundingBox();
      await run.click({ position: { x: (width * (address - first + 0.5)) / bytes, y: 8 } });
    },
    button: (name) => page.getByRole('button', { name, exact: true }),
    expectCycle: (expected) => expect.poll(cycle).toBe(expected),
    expectPosition: (expected) => expect.poll(position).toMatch(expected),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
  };
}

export async function openDebugger(site, query, options?) {
  const page = await site.open(`#/debug?${query}`, options);
  await page.getByTestId('position').waitFor();
  return debugPage(page);
}
