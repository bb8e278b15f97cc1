/** Nothing that is there to be read is cut off or too small, judged on the drawn boxes. */
import { expect, test } from 'vitest';
import { debugPage, openDebugger } from './debug-page.ts';
import { useSite } from './site.ts';

const site = useSite();

/** Runs in the page. Notes what is written on canvases, and which of it is cut off or squeezed hard. */
function watchWriting() {
  Object.assign(globalThis, { written: [], cut: [] });
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, room = Infinity) {
    const { width } = this.measureText(text.trimEnd());
    written.push(text);
    if (x + Math.min(width, room) > this.canvas.width || room < 0.85 * width) cut.push(text);
    fillText.apply(this, room === Infinity ? [text, x, y] : [text, x, y, room]);
  };
}

test.each(['sha512-walk', 'sha3-256-chain'])('%s has no comment or name cut', async (core) => {
  const page = await site.open(`#/debug?core=${core}&text=abc&cycle=20000`, {}, (blank) =>
    blank.addInitScript(watchWriting),
  );
  const { pane, press, button, rows } = debugPage(page);
  await expect.poll(() => rows('Source')).not.toEqual([]);
  await press('3');
  const comments = [];
  for (let phase = 0; phase < 6; phase++) {
    comments.push(...(await rows('Source')).flatMap((row) => /;[^(]*/.exec(row) ?? []));
    await press('ArrowRight');
  }
  expect(await page.evaluate('cut')).toEqual([]);
  const words = (await page.evaluate('written')).join(' ').split(' ');
  expect(comments).not.toEqual([]);
  for (const word of comments.join(' ').split(' '))
    expect(
      words.some((each) => each.startsWith(word)),
      word,
    ).toBe(true);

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

test.each([
  ['a long message', 'core=sha512-256-walk'],
  ['a key too', 'core=sha512-unrolled&hmac=text'],
])('the header names the core in full beside %s', async (_, job) => {
  const page = await site.open(`#/debug?${job}&text=${'long'.repeat(100)}`);
  const name = page.getByRole('button', { name: /^Core: / }).locator('span');
  await name.waitFor();
  expect(await name.evaluate((span) => span.scrollWidth - span.clientWidth)).toBe(0);
});

test('the first screen has both methods and the way into their lessons', async () => {
  const page = await site.open('');
  const link = page.getByRole('link', { name: 'Take the lesson' }).nth(1);
  const { y, height } = await link.boundingBox();
  expect(y + height).toBeLessThan(720);
});

test('on a phone, a lesson is turned from its picture, and then shows the new text', async () => {
  const page = await site.open('#/learn?lesson=aes', { viewport: { width: 390, height: 700 } });
  await page.getByText('Dashed: still to be made').scrollIntoViewIfNeeded();
  const top = async (locator) => (await locator.boundingBox()).y;
  const text = page.getByTestId('step-text');
  const next = page.getByRole('button', { name: 'Next', exact: true });
  expect(await top(text)).toBeLessThan(0);
  expect(await top(next)).toBeGreaterThan(600);
  await next.click();
  await expect.poll(() => top(text)).toBeGreaterThan(0);
});

test('on a phone, Step stays in reach below a tall picture, and covers none of it', async () => {
  const page = await site.open('#/debug?core=groestl256-asm&block=0&round=3', {
    viewport: { width: 390, height: 700 },
  });
  const legend = page.getByText('Dashed: still to be made');
  await legend.waitFor();
  await page.getByRole('main').evaluate((main) => main.scrollTo(0, main.scrollHeight));
  const last = await legend.boundingBox();
  const step = await page.getByRole('button', { name: 'Step', exact: true }).boundingBox();
  expect(step.y).toBeGreaterThan(last.y + last.height);
  expect(step.y + step.height).toBeLessThan(700);
});

test('on a phone, the picture scrolls to keep Y’s window in view', async () => {
  const { page } = await openDebugger(site, 'core=sha512-walk&text=abc&round=16', {
    viewport: { width: 390, height: 800 },
  });
  const middle = async () => {
    const { x, width } = await page.locator('[data-window]').boundingBox();
    return x + width / 2;
  };
  await expect.poll(middle).toBeLessThan(240);
  expect(await middle()).toBeGreaterThan(150);
});

test('a lesson starts with its picture, and brings in the panels that a step needs', async () => {
  const { pane, press } = debugPage(await site.open('#/learn?lesson=avr'));
  await pane('Picture').waitFor();
  expect(await pane('Source').or(pane('Registers')).count()).toBe(0);
  await press('PageDown', 'PageDown');
  await pane('Source').waitFor();
  await pane('Registers').waitFor();
});
