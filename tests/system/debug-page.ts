/** Reading and driving the Debug page. */
import { expect } from 'vitest';
import { hexAddress } from '../../sim/text/numbers.ts';

/** Runs in the page. Moves over a canvas, in steps of its smallest spot, until its tooltip is `title`. */
async function findSpot(canvas, title) {
  const { left, top, right, bottom } = canvas.getBoundingClientRect();
  const { port1, port2 } = new MessageChannel();
  for (let y = Math.ceil(top) + 2; y < bottom; y += 17) {
    for (let x = Math.ceil(left) + 2; x < right; x += 14) {
      canvas.dispatchEvent(new MouseEvent('mousemove', { clientX: x, clientY: y, bubbles: true }));
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(0);
      });
      if (canvas.title === title) return { x, y };
    }
  }
}

export function debugPage(page) {
  const cycle = async () =>
    Number((await page.getByLabel('Cycle', { exact: true }).textContent()).replaceAll(',', ''));
  const position = () => page.getByTestId('position').textContent();
  const pane = (name) => page.getByRole('region', { name, exact: true });
  async function spot(name, title) {
    let found;
    const find = async () => (found = await pane(name).locator('canvas').evaluate(findSpot, title));
    await expect.poll(find).toBeDefined();
    return found;
  }
  async function clickSpot(name, title) {
    const { x, y } = await spot(name, title);
    await page.mouse.click(x, y);
  }
  /** What a screen reader gets of a panel that is drawn on a canvas. */
  const rows = (name) => pane(name).locator('canvas p').allTextContents();
  return {
    page,
    cycle,
    position,
    pane,
    spot,
    clickSpot,
    rows,
    clickByte: (address) => clickSpot('SRAM', hexAddress(address)),
    /** The addresses and values of the bytes in view in SRAM that have a note, such as `selected`. */
    async bytesNoted(note) {
      return (await rows('SRAM')).flatMap((row) => {
        let address = Number(row.slice(0, 6));
        const runs = row.slice(row.indexOf(': ') + 2).split(' | ');
        return runs.flatMap((run) => {
          const [digits, notes = ''] = run.split(' (');
          const bytes = digits.split(' ').map((value) => ({ address: address++, value }));
          return notes.includes(note) ? bytes : [];
        });
      });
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
