import { expect, test } from 'vitest';
import { startOf } from '../../sim/debugger/position.ts';
import { traceAt } from '../../sim/debugger/trace.ts';
import { viewAt } from '../../sim/debugger/view.ts';
import { hexDigits } from '../../sim/text/numbers.ts';
import { CORES } from '../support/cores.ts';
import { recordingOf } from '../support/recordings.ts';
import { openDebugger } from './debug-page.ts';
import { useSite } from './site.ts';

const site = useSite();
const recording = recordingOf('sha512-walk', 'abc');
const { steps } = traceAt(recording, startOf(recording.timeline, 0, 19));
const after = ({ cycle, cycles }) => cycle + cycles;
const openAt = (cycle, options?) =>
  openDebugger(site, `core=sha512-walk&text=abc&cycle=${cycle}`, options);

const pickedBytes = async (debug) => (await debug.bytesNoted('selected')).length;

test('the source shows the present macro unfolded, with its cycles', async () => {
  const sigma = steps.filter(({ phase }) => phase === 'big_sigma0');
  const debug = await openAt(sigma[20].cycle);
  const source = debug.pane('Source');
  const line = (await debug.rows('Source')).find((row) => row.includes('next'));
  const cycles = after(sigma.at(-1)) - sigma[0].cycle;
  expect(line).toContain(`big_sigma0 TERM, WORD (cycles: ${cycles}, next)`);
  expect(await source.locator('[aria-current]').textContent()).toContain(
    hexDigits(sigma[20].instruction.byteAddress, 4),
  );
  await debug.clickSpot('Source', `Instructions of line ${parseInt(line)}`);
  await expect
    .poll(() => source.locator('[aria-current]').textContent())
    .toContain('big_sigma0 TERM, WORD');
});

test('registers show the chip’s values, with the old value of one that changed', async () => {
  const load = steps.find(
    ({ phase, instruction }) => phase === 'ch' && instruction.form.memory === 'load',
  );
  const { moment, before } = viewAt(recording, after(load));
  const debug = await openAt(moment.cycle);
  await debug.press('r');
  const expected = Array.from(moment.data.subarray(0, 32), (value, register) => {
    const old = before.data[register];
    return hexDigits(value, 2) + (old === value ? '' : ` (was ${hexDigits(old, 2)})`);
  }).join(' ');
  const cells = async () =>
    (await debug.rows('Registers'))
      .flatMap((row) => /^r\d.*?: (.*)/.exec(row)?.[1] ?? [])
      .join(' ');
  await expect.poll(cells).toBe(expected);
  expect(expected.match(/was/g)).toHaveLength(1);
  expect(await debug.pane('Registers').textContent()).toContain('→ a');
});

test('SRAM follows the last write, reaches its end, and shows heat', async () => {
  const store = steps.findLast(({ instruction }) => instruction.form.memory === 'store');
  const { data } = viewAt(recording, after(store)).moment;
  const debug = await openAt(after(store));
  const sram = debug.pane('SRAM');
  const written = { address: store.dataAddress, value: hexDigits(data[store.dataAddress], 2) };
  await expect.poll(() => debug.bytesNoted('last write')).toEqual([written]);

  await debug.press('h');
  await expect.poll(() => debug.bytesNoted('heat')).toContainEqual(written);
  await debug.page.getByLabel('What SRAM follows').selectOption('SP');
  await debug.clickByte(0x10ff);
  expect(await sram.textContent()).toContain('stack');
});

test('the call stack leads from the block back to the host', async () => {
  const debug = await openAt(steps[0].cycle);
  await debug.page.getByRole('radio', { name: 'Calls' }).click();
  const frames = debug.page.getByRole('list', { name: 'Call stack' }).getByRole('button');
  const texts = await frames.allTextContents();
  expect(texts[0]).toMatch(/^block from \S+:\d+$/);
  expect(texts.at(-1)).toBe('final from the host');
  await frames.last().click();
  await debug.expectPosition(/^final\(\) › host call$/);
});

test('a selection in one panel is marked in the others', async () => {
  const load = steps.find(({ phase }) => phase === 'ch');
  const debug = await openAt(load.cycle);
  await debug.page.getByLabel('What SRAM follows').selectOption('Y');
  await debug.clickByte(load.dataAddress);
  await expect.poll(() => pickedBytes(debug)).toBe(8);
  const line = (await debug.rows('Source')).find((row) => row.includes('load_variable WORD, e'));
  expect(line).toMatch(/marked\)$/);
  expect(await debug.pane('Picture').locator('g[aria-pressed="true"]').count()).toBeGreaterThan(0);

  await debug.press('Escape');
  const { y } = await debug.spot('Source', `Instructions of line ${parseInt(line)}`);
  await debug.page.mouse.click(100, y);
  await expect.poll(() => pickedBytes(debug)).toBe(8);
  expect((await debug.rows('Registers')).join().match(/selected/g)).toHaveLength(8 + 1);
});

test('a core without its own picture has its state words', async () => {
  const { id } = CORES.find(({ algorithm }) => algorithm === 'sha256');
  const debug = await openDebugger(site, `core=${id}&text=abc&block=0&round=1&view=state`);
  // FIPS 180-4's worked example: a after round 0.
  await debug.pane('Picture').getByRole('button', { name: 'a = 5d6aebcd' }).waitFor();
});

test('? lists a different key for every action', async () => {
  const debug = await openAt(0);
  await debug.press('?');
  const keys = debug.page.getByRole('dialog', { name: 'Keys' }).locator('kbd');
  await keys.first().waitFor();
  const names = await keys.allTextContents();
  expect(names.length).toBeGreaterThan(35);
  expect(new Set(names).size).toBe(names.length);
});

test('fits 1280×720 without scrolling, and a phone with tabs', async () => {
  const overflow = ({ page }) =>
    page.evaluate(() => {
      const main = document.querySelector('main');
      return [
        document.documentElement.scrollWidth - innerWidth,
        main.scrollWidth - main.clientWidth,
        main.scrollHeight - main.clientHeight,
      ];
    });
  expect(await overflow(await openAt(steps[0].cycle))).toEqual([0, 0, 0]);

  const phone = await openAt(steps[0].cycle, { viewport: { width: 390, height: 844 } });
  for (const name of ['Source', 'Registers', 'SRAM', 'Picture']) {
    await phone.page.getByRole('radio', { name, exact: true }).click();
    await phone.pane(name).waitFor();
    expect((await overflow(phone)).slice(0, 2)).toEqual([0, 0]);
  }
});

test('a what-if leaves the Byte panel whole, and an edited breakpoint stays unticked', async () => {
  const { page, pane, button, clickSpot } = await openDebugger(
    site,
    'core=sha512-walk&cycle=12863&set=12863.a.ff',
  );
  await page.getByText('What-if:').waitFor();
  await clickSpot('Registers', 'r10');
  const bottomOf = async (locator) =>
    locator.evaluate((each) => each.getBoundingClientRect().bottom);
  expect(await bottomOf(button('What if?'))).toBeLessThan(
    Math.min(720, await bottomOf(pane('Details'))),
  );

  await button('Watch writes').click();
  await pane('Details').getByText('Breakpoints').click();
  await page.getByRole('checkbox', { name: 'write to r10' }).uncheck();
  await button('Only in one block or round').click();
  await page.getByLabel('Only in round').fill('3');
  await button('Save').click();
  expect(await page.getByRole('checkbox', { name: 'write to r10, in round 3' }).isChecked()).toBe(
    false,
  );
});

test('the canvas panels are painted again when the theme changes', async () => {
  const { page, pane } = await openAt(steps[0].cycle, { colorScheme: 'light' });
  const brightness = (name) =>
    pane(name)
      .locator('canvas')
      .evaluate(
        (canvas) => canvas.getContext('2d').getImageData(canvas.width - 1, 1, 1, 1).data[0],
      );
  const all = () => Promise.all(['Source', 'Registers', 'SRAM'].map(brightness));
  await expect.poll(async () => Math.min(...(await all()))).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(async () => Math.max(...(await all()))).toBeLessThan(100);
  await page.evaluate(() => (document.documentElement.dataset.theme = 'light'));
  await expect.poll(async () => Math.min(...(await all()))).toBeGreaterThan(200);
});
