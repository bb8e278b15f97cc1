import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { momentAt } from '../../sim/debugger/moment.ts';
import { startOf } from '../../sim/debugger/position.ts';
import { step } from '../../sim/debugger/steps.ts';
import { finish } from '../../sim/task.ts';
import { coreById } from '../support/cores.ts';
import { recordingOf } from '../support/recordings.ts';
import { openDebugger } from './debug-page.ts';
import { useSite } from './site.ts';

const site = useSite();
const TEXT = 'a'.repeat(130);
const recording = recordingOf('sha512-walk', TEXT);
const { timeline } = recording;
const round19 = startOf(timeline, 0, 19);
const open = (where = 'block=0&round=19') =>
  openDebugger(site, `core=sha512-walk&text=${TEXT}&${where}`);

test('steps both ways in every unit, and keeps the link current', async () => {
  const debug = await open();
  await debug.expectPosition(/^Block 0 › Round 19 › schedule$/);
  let cycle = round19;
  for (const [index, unit] of ['instruction', 'line', 'phase', 'round', 'block'].entries()) {
    if (index > 0) await debug.press(String(index + 1));
    for (const direction of [1, 1, -1]) {
      await debug.press(direction > 0 ? 'ArrowRight' : 'ArrowLeft');
      cycle = finish(step(recording, cycle, direction, unit));
      await debug.expectCycle(cycle);
    }
  }
  await expect.poll(() => debug.page.url()).toMatch(new RegExp(`&cycle=${cycle}$`));
  await debug.button('Restart').click();
  await debug.expectCycle(0);
  await debug.press('End');
  await debug.expectPosition(/^Done$/);
  expect(await debug.pane('Digest').textContent()).toContain(
    createHash('sha512').update(TEXT).digest('hex'),
  );
});

test('steps out of a block and over it', async () => {
  const debug = await open();
  const block = timeline.block(0);
  await debug.press('Shift+U');
  await debug.expectCycle(momentAt(recording, block.start).scene.frame.cycle);
  await debug.button('Step over').click();
  await debug.expectCycle(block.end);
});

test('plays, pauses with Space even after a click, and stops at the end', async () => {
  const debug = await open();
  await debug.page.getByTitle('Step by round').click();
  await debug.press('Space');
  await expect.poll(debug.cycle).toBeGreaterThan(startOf(timeline, 0, 20));
  await debug.press('Space');
  await debug.button('Play').waitFor();
  expect(timeline.spans('round').map(({ start }) => start)).toContain(await debug.cycle());
  await debug.page.getByLabel('Steps a second').selectOption('full');
  await debug.button('Play').click();
  await debug.expectCycle(timeline.totalCycles);
  await debug.button('Play').waitFor();
});

test('the timeline has true widths, and takes clicks and drags', async () => {
  const debug = await open();
  const track = debug.page.getByRole('slider', { name: 'rounds' });
  const box = await track.boundingBox();
  const block = timeline.block(0);
  const xOf = (cycle) => box.x + (box.width * (cycle - block.start)) / (block.end - block.start);
  const round = timeline.rounds(block)[50];
  const drawn = await track.getByText('50', { exact: true }).boundingBox();
  expect(drawn.x).toBeCloseTo(xOf(round.start), 0);
  expect(drawn.x + drawn.width).toBeCloseTo(xOf(round.end), 0);

  const playhead = await track.locator('> :last-child').boundingBox();
  expect([playhead.x, playhead.y]).toEqual([expect.closeTo(xOf(round19), 0), box.y]);

  const { mouse } = debug.page;
  await mouse.click(drawn.x + drawn.width / 2, box.y + 5);
  await debug.expectCycle(round.start);
  expect(await track.getAttribute('title')).toMatch(/^Block 0 › Round 50:/);
  await mouse.down();
  await mouse.move(xOf(30_000), box.y + 5, { steps: 3 });
  await mouse.up();
  expect(Math.abs((await debug.cycle()) - 30_000)).toBeLessThan(60);
});

test('a line breakpoint for one round survives a reload, and stops runs both ways and playing', async () => {
  const debug = await open();
  const { page } = debug;
  await debug.press('b');
  await debug.button('Only in one block or round').click();
  await page.getByLabel('Only in round').fill('80');
  await debug.button('Save').click();
  expect(await page.getByRole('alert').textContent()).toContain('There is no round 80');
  await page.getByLabel('Only in round').fill('40');
  await debug.button('Save').click();
  await page.reload();
  await page.getByText(/round\.inc:\d+, in round 40/).waitFor();

  await debug.press('c');
  await debug.expectCycle(startOf(timeline, 0, 40));
  await debug.press('End', 'Shift+C');
  await debug.expectCycle(startOf(timeline, 1, 40));
  await debug.press('Home', '5', 'Space');
  await debug.expectCycle(startOf(timeline, 0, 40));
  await page.getByText(/^Stopped at round\.inc/).waitFor();
});

test('breakpoints stored in format 1 still open', async () => {
  const value = [
    { trigger: { kind: 'phase', phase: 'sync' }, enabled: true, block: 1 },
    { trigger: { kind: 'line', path: 'sha512/round.inc', line: 11 }, enabled: false, round: 3 },
    { trigger: { kind: 'address', byteAddress: 420 }, enabled: false },
    { trigger: { kind: 'watch', addresses: [2, 3], use: 'access' }, enabled: false },
  ];
  const debug = await open();
  await debug.page.evaluate(
    (text) => localStorage.setItem('avr-hash-lab:breakpoints:sha512-walk', text),
    JSON.stringify({ formatVersion: 1, value }),
  );
  await debug.page.reload();
  const items = debug.pane('Details').getByRole('listitem');
  await expect
    .poll(async () => (await items.allTextContents()).map((text) => text.trim()))
    .toEqual([
      'phase sync, in block 1',
      'round.inc:11, in round 3',
      'address 0x01a4',
      'read or write of r2–r3',
    ]);
  await debug.press('c');
  await debug.expectPosition(/^Block 1 › Round 7 › sync$/);

  // An address is not shown on another chip, and outlasts a change that is made there.
  const chip = debug.page.getByRole('combobox', { name: 'Chip' });
  await chip.selectOption('atmega2560');
  await expect.poll(() => items.count()).toBe(3);
  expect(await items.allTextContents()).not.toContainEqual(expect.stringContaining('0x01a4'));
  await items.first().getByRole('checkbox').uncheck();
  await chip.selectOption('atmega128');
  await items.getByText('address 0x01a4').waitFor();
  expect(await items.first().getByRole('checkbox').isChecked()).toBe(false);
});

test('watchpoints come from the form or a byte, and a line can be run to', async () => {
  const debug = await open();
  const { page } = debug;
  await debug.press('Shift+B');
  await page.getByLabel('Stop at').selectOption('write');
  await page.getByLabel('Register, address or region').fill('state');
  await debug.button('Add breakpoint').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await debug.button('Run to a breakpoint').click();
  await debug.expectPosition(/^Block 0 › add state$/);

  await page.goto(page.url().replace(/cycle=\d+|block=.*/, 'cycle=0'));
  await debug.expectCycle(0);
  await page.getByLabel('Source file').selectOption('sha512/round.inc');
  await debug.pane('Source').hover();
  await page.mouse.wheel(0, 200);
  const line = async () => (await debug.rows('Source')).find((row) => /: sigma0 /.test(row));
  await expect.poll(line).toBeDefined();
  const { y } = await debug.spot('Source', `Breakpoint at round.inc:${parseInt(await line())}`);
  await page.mouse.dblclick(100, y);
  await debug.expectPosition(/^Block 0 › Round 16 › σ0$/);
});

test('a byte tells its meaning, and leads to its writer and its reader', async () => {
  const debug = await open();
  const { data } = momentAt(recording, round19);
  const address = data[28] + 256 * data[29] + 35;
  await debug.page.getByLabel('What SRAM follows').selectOption('Y');
  await debug.clickByte(address);
  expect(await debug.pane('Details').textContent()).toContain('byte 3 of e');
  await debug
    .pane('Details')
    .getByRole('button', { name: /^std .* ago$/ })
    .click();
  await debug.expectPosition(/^Block 0 › Round 18 › store$/);
  await debug.press('ArrowRight', ']');
  await debug.expectPosition(/^Block 0 › Round 19 › Ch$/);
  expect(await debug.pane('Next').textContent()).toContain('Loads byte 3 of e');
});

test('a what-if is marked, changes the digest, travels in the link and can be left', async () => {
  const debug = await openDebugger(site, 'core=sha512-walk&text=abc');
  const { page } = debug;
  const called =
    recordingOf('sha512-walk', 'abc')
      .timeline.spans('block')
      .find(({ call }) => call === 1).start + 4;
  await page.goto(`${page.url()}&cycle=${called}`);
  await debug.expectCycle(called);
  await page.getByLabel('Go to a region').selectOption('host buffer, 1,024 B');
  await debug.clickByte(coreById('sha512-walk').data.buffer);
  await page.getByLabel('New value in hex').fill('zz');
  await debug.press('Enter');
  expect(await page.getByRole('alert').textContent()).toContain('"zz" is not a byte');
  await page.getByLabel('New value in hex').fill('78');
  await debug.press('Enter');
  await page.getByText('What-if:').waitFor();

  await debug.press('End', 'l');
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const copy = await openDebugger(site, link.split('?')[1]);
  expect(await copy.pane('Digest').textContent()).toContain(
    createHash('sha512').update('xbc').digest('hex'),
  );
  await copy.button('Back to the true run').click();
  await copy.expectCycle(called);
  await copy.page.getByText('What-if:').waitFor({ state: 'detached' });
});

test('a what-if that breaks the program names the fault and its line', async () => {
  const debug = await open(`set=${round19}.1d.7f`);
  expect(await debug.page.getByRole('alert').textContent()).toMatch(
    /past the end of SRAM.*"ldd r\d+, Y\+\d+" at 0x\w+, sha512\/round\.inc:\d+/,
  );
  await debug.button('Go there').click();
  await debug.pane('Stopped').waitFor();
});

test('the stopwatch times a round', async () => {
  const debug = await open();
  await debug.press('s', '4', 'ArrowRight');
  expect(await debug.page.getByRole('timer').textContent()).toContain(
    `${startOf(timeline, 0, 20) - round19} cycles`,
  );
});

test('changing the core or the message keeps the round where it can', async () => {
  const debug = await open('block=1&round=50');
  const { page } = debug;
  await debug.press('m');
  await page.getByRole('textbox', { name: 'Message' }).fill('x + y & z\n');
  await debug.expectPosition(/^Block 0 › Round 50/);
  await debug.press('Escape');
  await page.locator('[title^="Change the message"]:focus').waitFor();
  await debug.press('k');
  await page.getByPlaceholder('Find a core').fill('sha3-256-chain');
  await debug.press('Enter');
  await debug.expectPosition(/^Block 0 › Round 23 › θ parity$/);

  await debug.button('Copy link').click();
  const copy = await openDebugger(
    site,
    (await page.evaluate(() => navigator.clipboard.readText())).split('?')[1],
  );
  await copy.expectCycle(startOf(recordingOf('sha3-256-chain', 'x + y & z\n').timeline, 0, 23));
});

test('changing the core while playing keeps the round, however slowly the core loads', async () => {
  const debug = await openDebugger(site, `text=${TEXT}&round=19`, { serviceWorkers: 'block' });
  const { page } = debug;
  await page.route('**/sha512-c.hex', (route) => setTimeout(() => route.continue(), 1000));
  await debug.press('-', '-', 'Space', 'k');
  await page.getByPlaceholder('Find a core').fill('sha512-c');
  await debug.press('Enter');
  await debug.expectCycle(startOf(recordingOf('sha512-c', TEXT).timeline, 0, 19));
});

test('choosing the same core again keeps the link', async () => {
  const debug = await open(`cycle=${round19}`);
  await debug.press('k');
  await debug.page.getByPlaceholder('Find a core').fill('sha512-walk');
  await debug.press('Enter');
  await debug.page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(debug.page.url()).toContain(`cycle=${round19}`);
});

test('typing goes on at the end of the message, and half a byte leaves the page as it is', async () => {
  const debug = await openDebugger(site, 'core=sha512-walk&hex=61&round=19');
  const box = debug.page.getByRole('textbox', { name: 'Message' });
  await debug.press('m');
  await box.waitFor();
  await debug.press('6');
  expect(await box.inputValue()).toBe('616');
  expect(await debug.page.getByRole('alert').textContent()).toContain('odd length');
  expect(await debug.page.getByTestId('position').count()).toBe(1);
  await debug.press('Escape');
  await debug.page.getByTestId('position').waitFor({ state: 'detached' });
});

test('a recording that the user stops is no fault, and can be resumed', async () => {
  const page = await site.open(`#/debug?core=sha3-256-c&text=${'a'.repeat(60_000)}`);
  await page.getByRole('button', { name: 'Stop here' }).click();
  await page.getByText('You stopped it there.').waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
  await page.getByRole('button', { name: 'Resume' }).click();
  await page.getByRole('button', { name: 'Stop here' }).waitFor();
});

test.each([
  ['core=sha512-wlak', 'The nearest is sha512-walk'],
  ['round=80', 'There is no round 80'],
  ['block=3', 'There is no block 3'],
  ['cycle=soon', 'not "soon"'],
  ['text=100%', 'The link is damaged'],
  ['set=nonsense', 'what-if "nonsense" is damaged'],
])('%s gives a message and a usable screen', async (query, message) => {
  const debug = await openDebugger(site, query);
  expect(await debug.page.getByRole('alert').textContent()).toContain(message);
  const before = await debug.cycle();
  await debug.press('ArrowRight');
  await expect.poll(debug.cycle).toBeGreaterThan(before);
});

test('a message past the limit is refused, kept, and can be mended', async () => {
  const page = await site.open(`#/debug?text=${'a'.repeat(65_537)}`);
  expect(await page.getByRole('alert').textContent()).toContain('up to 64 KiB');
  await page.getByRole('button', { name: /65,537 bytes/ }).click();
  const box = page.getByRole('textbox', { name: 'Message' });
  expect(await box.inputValue()).toHaveLength(65_537);
  await box.fill('a'.repeat(20_000));
  await page.getByRole('progressbar').waitFor();
  await page.getByTestId('position').waitFor();
});
