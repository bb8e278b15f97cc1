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
    byte: (address) => page.locator(`[data-address="${address}"]`).first(),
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
