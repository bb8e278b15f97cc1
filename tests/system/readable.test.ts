/** Nothing that is there to be read is cut off or too small, judged on the drawn boxes. */
import { expect, test } from 'vitest';
import { debugPage, openDebugger } from './debug-page.ts';
import { useSite } from './site.ts';

const site = useSite();

/** The texts that reach beyond their element, or under the next row. */
function cutTexts(elements) {
  return elements
    .filter((element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      const [text, box] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
      const below = element.closest('[data-line]')?.nextElementSibling?.getBoundingClientRect();
      return text.right > box.right + 1 || (below && box.bottom > below.top + 1);
    })
    .map((element) => element.textContent);
}

test.each(['sha512-walk', 'sha3-256-chain'])('%s has no comment or name cut', async (core) => {
  const { pane, press, button } = await openDebugger(site, `core=${core}&text=abc&cycle=20000`);
  const lines = pane('Source').locator('[data-line] > :nth-child(2)');
  const names = pane('Registers').locator('p, dd');
  await lines.first().waitFor();
  await press('3');
  for (let phase = 0; phase < 6; phase++) {
    expect(await lines.evaluateAll(cutTexts)).toEqual([]);
    expect(await names.evaluateAll(cutTexts)).toEqual([]);
    await press('ArrowRight');
  }

  await button('Maximise the Source panel').click();
  expect((await pane('Source').boundingBox()).width).toBeGreaterThan(1200);
  await pane('Registers').waitFor({ state: 'hidden' });
  await press('Escape');
  await pane('Registers').waitFor();
});

test('on a phone, a picture’s text is at least 11 px', async () => {
  const { pane } = await openDebugger(site, 'core=sha3-256-chain&text=abc&cycle=20000&view=lanes', {
    viewport: { width: 390, height: 800 },
  });
  const texts = pane('Picture').locator('figure svg text');
  await texts.first().waitFor();
  const sizes = await texts.evaluateAll((all: SVGTextElement[]) =>
    all.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a),
  );
  expect(Math.min(...sizes)).toBeGreaterThan(10.99);
});

test('a lesson starts with its picture, and brings in the panels that a step needs', async () => {
  const { pane, press } = debugPage(await site.open('#/learn?lesson=avr'));
  await pane('Picture').waitFor();
  expect(await pane('Source').or(pane('Registers')).count()).toBe(0);
  await press('PageDown', 'PageDown');
  await pane('Source').waitFor();
  await pane('Registers').waitFor();
});
