/** The Race, Profile and Constant time tabs. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { startOf } from '../../sim/debugger/position.ts';
import { coreById, hashOnChip } from '../support/cores.ts';
import { recordingOf } from '../support/recordings.ts';
import { debugPage } from './debug-page.ts';
import { useSite } from './site.ts';

const site = useSite();
const number = (text) => Number(text.replace('−', '-').replace(/[,+]/g, ''));
const cyclesOf = (id, message = Buffer.from('abc')) => hashOnChip(coreById(id), message).cycles;
const region = (page, name) => page.getByRole('region', { name, exact: true });

async function saved(scope, format) {
  const download = scope.page().waitForEvent('download');
  await scope.getByRole('button', { name: format }).click();
  return readFileSync(await (await download).path(), 'utf8');
}

describe('Race', () => {
  const counts = async (page) =>
    (await page.getByLabel('Cycles', { exact: true }).allTextContents()).map(number);

  test('steps both cores round by round, accounts for the gap, and reopens from its link', async () => {
    const ids = ['sha512-rotate', 'sha512-walk'];
    const timelines = ids.map((id) => recordingOf(id, 'abc').timeline);
    const atRound = (round) => timelines.map((timeline) => startOf(timeline, 0, round));
    const page = await site.open('#/compare?tab=race&round=19');
    await expect.poll(() => counts(page)).toEqual(atRound(19));
    expect(await page.locator('figure').count()).toBe(2);
    const { y, height } = await region(page, 'Account').boundingBox();
    expect(y + height).toBeLessThanOrEqual(720);

    await page.keyboard.press('ArrowRight');
    await expect.poll(() => counts(page)).toEqual(atRound(20));
    const row = region(page, 'Account').getByRole('row', { name: /^Difference/ });
    const [total, ...parts] = (await row.getByRole('cell').allTextContents()).map(number);
    expect(total).toBe(atRound(20)[0] - atRound(20)[1]);
    expect(parts.reduce((sum, part) => sum + part)).toBe(total);

    await page.keyboard.press('3');
    await page.keyboard.press('ArrowLeft');
    await region(page, 'Second core').getByText('Waits at').waitFor();
    const before = await counts(page);
    await page.getByRole('button', { name: 'Copy link' }).click();
    const link = new URL(await page.evaluate(() => navigator.clipboard.readText()));
    const again = await site.open(link.hash);
    await expect.poll(() => counts(again)).toEqual(before);
    await region(again, 'First core').getByTitle('Open this moment').click();
    await debugPage(again).expectCycle(before[0]);
  });

  test('plays a preset to the finish, says where rounds differ, and saves its tables', async () => {
    const page = await site.open('#/compare?tab=race');
    await page.getByText('Chain vs fast').click();
    await page.getByRole('note').getByText('sha3-256-fast marks its rounds later').waitFor();
    for (const key of ['5', ' ']) await page.keyboard.press(key);
    await page.getByRole('heading', { name: /^fast wins by/ }).waitFor();
    const totals = [cyclesOf('sha3-256-chain'), cyclesOf('sha3-256-fast')];
    expect(await counts(page)).toEqual(totals);

    const phases = JSON.parse(await saved(region(page, 'Every phase so far'), 'JSON'));
    expect(phases.reduce((sum, { difference }) => sum + difference, 0)).toBe(totals[0] - totals[1]);
    expect(await saved(region(page, 'Splits of block 0'), 'SVG')).toContain('chain less fast');
  });
});

describe('Profile', () => {
  test('opens the debugger from a box, and subtracts a second core', async () => {
    const page = await site.open('#/compare?tab=profile&core=sha512-rotate');
    await page.getByRole('link', { name: /^Phase move/ }).click();
    await debugPage(page).expectPosition(/Round 0 › move/);
    await page.goBack();
    await page.getByRole('button', { name: 'Second core' }).click();
    await page.getByRole('columnheader', { name: 'Δ cycles' }).waitFor();
    await page.getByRole('radio', { name: 'Region' }).click();
    const rows = JSON.parse(await saved(region(page, 'By SRAM region'), 'JSON'));
    expect(rows.reduce((sum, row) => sum + row.cyclesDifference, 0)).toBe(
      cyclesOf('sha512-rotate') - cyclesOf('sha512-walk'),
    );
  });

  test('names a missing file, and recovers', async () => {
    const page = await site.open('#/compare?tab=profile', {}, (blank) =>
      blank.route('**/*.debug.json', (route) => route.fulfill({ status: 503 }), { times: 1 }),
    );
    await page.getByRole('alert').getByText('the server answered 503').waitFor();
    await page.getByRole('button', { name: 'Try again' }).click();
    await region(page, 'By phase').waitFor();
  });
});

describe('Constant time', () => {
  const verdict = (page) => region(page, 'Verdict').textContent();

  test('proves a core and a DRBG, and refuses a bad length', async () => {
    const page = await site.open('#/compare?tab=leaks&core=sha256-asm&bytes=56');
    const cycles = cyclesOf('sha256-asm', Buffer.alloc(56, 0xa5)).toLocaleString('en-US');
    await expect.poll(() => verdict(page)).toMatch(new RegExp(`Constant time.*${cycles} cycles`));
    await page.getByRole('button', { name: /^55 bytes/ }).click();
    await expect.poll(() => verdict(page)).toContain('of 55 bytes');
    await page.getByText('A DRBG').click();
    await expect.poll(() => verdict(page)).toMatch(/Constant timeIn drbg-sha256-asm/);
    await page.getByLabel('Request length').fill('5x');
    await page.getByRole('alert').getByText('not "5x"').waitFor();
    expect(await region(page, 'Verdict').count()).toBe(0);
  });

  test("catches the example's rare leak, and leads to it in the debugger", async () => {
    const page = await site.open('#/compare?tab=leaks&bytes=1');
    await page.getByText('The leaky example').click();
    await expect.poll(() => verdict(page)).toMatch(/^Leaks/);
    await region(page, 'Secret addresses')
      .getByText(/: lpm r0, Z\+/)
      .first()
      .waitFor();
    const link = region(page, 'Findings')
      .getByRole('row', { name: /in 256/ })
      .getByRole('link');
    const cycle = number((await link.textContent()).replace('cycle ', ''));
    await link.click();
    await debugPage(page).expectCycle(cycle);
    await page.getByRole('button', { name: /^Core: CRC-32/ }).waitFor();
  });
});

test.each([
  ['race&core=sha3-256-chain&rival=sha512-256-walk', 'Account'],
  ['profile&rival=sha512-fast&by=line', 'By source line'],
  ['leaks&core=crc32-leaky', 'Findings'],
])('tab=%s does not scroll sideways on a phone', async (query, landmark) => {
  const page = await site.open(`#/compare?tab=${query}`, { viewport: { width: 390, height: 800 } });
  await region(page, landmark).waitFor();
  expect(await page.locator('main').evaluate(({ scrollWidth }) => scrollWidth)).toBe(390);
});
