import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { debugPage, openDebugger } from './debug-page.ts';
import { useSite } from './site.ts';

const site = useSite();

async function openLesson(query, options?) {
  const page = await site.open(`#/learn?${query}`, options);
  await page.getByTestId('position').waitFor();
  const heading = (name) => page.getByRole('heading', { name, exact: true }).waitFor();
  return { ...debugPage(page), heading };
}

function overflow(page) {
  return page
    .getByRole('main')
    .evaluate((main) => [
      main.scrollWidth - main.clientWidth,
      main.scrollHeight - main.clientHeight,
    ]);
}

test('a learner walks a lesson, strays, comes back, predicts and reaches the exercise', async () => {
  const { page, heading, press, button, pane, cycle, expectCycle, expectPosition } =
    await openLesson('lesson=walk');
  await expectPosition(/Round 1 › move/);
  expect(await overflow(page)).toEqual([0, 0]);
  await button('Run it').click();
  await expectPosition(/Round 1 › store/);
  await button('Next').click();
  await heading('A window on the variables');
  await press('PageDown');
  await expectPosition(/Round 2 ›/);
  await pane('Picture').getByText('Selected: b').waitFor();
  expect(page.url()).toMatch(/#\/learn\?lesson=walk&step=3$/);

  const home = await cycle();
  await press('ArrowRight', 'v');
  await expectPosition(/Round 3 ›/);
  await button('Return to this step').click();
  await expectCycle(home);
  await heading('The eight variables stay still. Y moves.');
  await page.reload();
  await expectCycle(home);

  await press('PageDown');
  await expectPosition(/› sync/);
  await press('PageDown');
  await button('Next').click();
  await button('50%').click();
  await expect
    .poll(() => page.evaluate(() => document.activeElement.textContent))
    .toBe('A little time for a lot of flash');
  await pane('Lesson')
    .getByText(/You said 50%\. The chip says \d+%\./)
    .waitFor();
  await press('PageDown');
  await page.getByRole('link', { name: 'Race against moving' }).click();
  await heading('Race two cores');
  await page.getByText('Find the rounds in which it loses ground').waitFor();
  await page.getByRole('link', { name: 'Back to the lesson' }).click();
  await button('Next lesson').click();
  await heading('One large state');
});

test('neither a what-if nor a picture’s own choice outlasts its step', async () => {
  const { page, press, pane, button } = await openLesson('lesson=sigma&step=2');
  await page.evaluate(() => (location.hash += '&cycle=100&set=100.2.ff'));
  await button('Back to the true run').waitFor();
  await pane('Picture').getByRole('radio', { name: 'σ1', exact: true }).click();
  await pane('Picture')
    .getByText(/^σ1\(x\) =/)
    .waitFor();
  await press('PageDown');
  await pane('Picture')
    .getByText(/^Σ1\(x\) =/)
    .waitFor();
  expect(await button('Back to the true run').count()).toBe(0);
});

test('a lesson fits a phone, and a step that is not there gives the nearest', async () => {
  const { page, heading } = await openLesson('lesson=sigma&step=99', {
    viewport: { width: 390, height: 800 },
  });
  await heading('Your turn');
  expect(await page.getByRole('alert').textContent()).toContain('There is no step "99"');
  expect((await overflow(page))[0]).toBe(0);
  await page.goto(`${site.address}#/learn?lesson=nothing&mode=present`);
  await page.getByText('There is no lesson "nothing"').waitFor();
  await page.getByRole('navigation', { name: 'Pages' }).waitFor();
});

test('a clicker turns a lesson’s steps, and otherwise steps by the chosen unit', async () => {
  const { page, heading, press, pane, button, cycle, expectCycle, expectPosition } =
    await openLesson('lesson=avr', { reducedMotion: 'reduce' });
  await press('p');
  await pane('Registers').waitFor({ state: 'detached' });
  await press('PageDown');
  await expectPosition(/› t2/);
  const beforeLoad = await cycle();
  await press('PageDown');
  await expectCycle(beforeLoad + 16);
  await press('PageDown', 'PageUp');
  await heading('What a load costs');
  expect(await page.getByRole('navigation').count()).toBe(0);
  expect(await overflow(page)).toEqual([0, 0]);
  await press('Escape');
  await pane('Picture').getByText('Selected: a').waitFor();

  await button('Open in Debug').click();
  await page.getByRole('heading', { name: 'Debug' }).waitFor({ state: 'attached' });
  await button('Present').click();
  await button('Stop presenting (Esc)').waitFor();
  await press('4', 'PageDown', 'PageDown', 'PageUp');
  await expectPosition(/Round 2 › schedule/);
  await press('Escape');
  await pane('Registers').waitFor();
});

test('a picture is saved whole, and its embed code shows the same moment', async () => {
  const message = `"><b>&'`;
  const { page, press, button, cycle } = await openDebugger(
    site,
    `core=sha512-walk&text=${encodeURIComponent(message)}&block=0&round=3`,
  );
  await press('ArrowRight', 'i');
  async function saved(format) {
    const [download] = await Promise.all([page.waitForEvent('download'), button(format).click()]);
    return readFileSync(await download.path());
  }
  const svg = String(await saved('SVG'));
  expect(svg).toContain('>The eight variables stay still. Y moves.</text>');
  expect(svg).toContain('url("data:font/woff2;base64,');
  expect(svg).not.toMatch(/var\(--|class=|url\("?(http|\.|\/)/);
  const png = await saved('PNG');
  expect(String(png.subarray(1, 4))).toBe('PNG');
  expect(png.readUInt32BE(16)).toBeGreaterThan(1800);
  // A blank image of this size packs into a fraction of this.
  expect(png.length).toBeGreaterThan(80_000);

  await button('Copy the code').click();
  await button('Copied').waitFor();
  const code = await page.evaluate(() => navigator.clipboard.readText());
  const moment = await cycle();
  await page.goto(`${site.address}firmware/manifest.json`);
  await page.setContent(code);
  expect(await page.locator('body *').count()).toBe(1);
  const frame = page.frameLocator('iframe');
  const embedded = debugPage(frame);
  await embedded.expectCycle(moment);
  expect(await frame.getByRole('navigation').count()).toBe(0);
  await embedded.button('Step forward').click();
  await expect.poll(embedded.cycle).toBeGreaterThan(moment);
  const full = new URLSearchParams(
    (await frame.getByRole('link').getAttribute('href')).split('?')[1],
  );
  expect(Object.fromEntries(full)).toEqual({
    core: 'sha512-walk',
    text: message,
    cycle: String(await embedded.cycle()),
  });
});

test('a step’s embed keeps its mark and its unit', async () => {
  const { page, press } = await openLesson('lesson=walk&step=3');
  await press('i');
  const code = await page.getByLabel('Embed code').inputValue();
  await page.goto(`${site.address}firmware/manifest.json`);
  await page.setContent(code);
  const frame = page.frameLocator('iframe');
  await frame.getByRole('button', { name: /^b\b/, pressed: true }).waitFor();
  await debugPage(frame).button('Step forward').click();
  await debugPage(frame).expectPosition(/Round 3 ›/);
});

test('a presenter goes back over a lesson’s end, through an exercise, and is told of breakpoints', async () => {
  const { page, heading, press, button } = await openLesson('lesson=sigma');
  await press('k', '?');
  await page.getByRole('dialog').getByText('Show these keys').waitFor();
  expect(await page.getByText(/Choose a core|Change the message/).count()).toBe(0);
  await press('Escape');
  await page.getByText('The core cannot be changed here').waitFor();
  await press('b', 'p');
  await button('Stop presenting (Esc)').waitFor();
  await press('4', 'Space');
  await page.getByText(/^Stopped at /).waitFor();

  await press('PageUp');
  await page.getByRole('link', { name: 'Open the editor' }).click();
  await page.getByRole('link', { name: 'Back to the lesson' }).click();
  await button('Stop presenting (Esc)').waitFor();
  await page.getByText('7 of 7').waitFor();
  await press('PageUp', 'PageUp', 'PageUp');
  await button('1 cycle').click();
  await page.getByText('You said 1 cycle. The chip says 9 cycles.').waitFor();
  await press('PageUp');
  await heading('And a rotation?');
  await press('PageDown');
  await page.getByText('The chip says 9 cycles.', { exact: true }).waitFor();

  await press('Escape');
  await page.getByText('Selected: copy').waitFor();
  await button('Open in Debug').click();
  await page.getByRole('heading', { name: 'Debug' }).waitFor({ state: 'attached' });
  await page.getByText(/^Selected:/).waitFor({ state: 'detached' });
});
