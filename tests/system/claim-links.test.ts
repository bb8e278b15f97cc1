/** A claim's link opens a screen that shows its figure, as text and with no scrolling. */
import { beforeAll, expect, test } from 'vitest';
import { loadDebugInfo, loadImage, loadManifest } from '../../cli/firmware.ts';
import { figureText, measureClaim } from '../../sim/compare/claim.ts';
import { CLAIMS } from '../../sim/compare/claims/index.ts';
import { Lab } from '../../sim/compare/lab.ts';
import { PUBLIC } from '../cli/run.ts';
import { useSite } from './site.ts';

const site = useSite();

const rows = [];
beforeAll(async () => {
  const host = { siteFolder: PUBLIC };
  const home = new Lab(await loadManifest(host), {
    loadImage: (entry) => loadImage(host, entry),
    loadDebugInfo: (entry) => loadDebugInfo(host, entry),
  });
  for (const claim of CLAIMS) {
    const row = await measureClaim(home, claim);
    const { shown } = await claim.measure.run(await home.onChip(row.core, row.chip), row.core);
    rows.push({ ...row, shown });
  }
}, 120_000);

/** Runs in the page: whether these words are drawn on top, within the window. */
function isOnScreen(words) {
  const walker = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { currentNode: node } = walker;
    const at = node.textContent.indexOf(words);
    if (at < 0 || /[\d,.]/.test(node.textContent[at - 1] ?? '')) continue;
    const range = new Range();
    range.setStart(node, at + words.length - 1);
    range.setEnd(node, at + words.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    if (width > 0 && top && node.parentElement.parentElement.contains(top)) return true;
  }
  return false;
}

test('every kind of link shows its figure, or what the row says it shows', async () => {
  for (const { claim, shown, measured, remark } of rows) {
    if (!shown.includes(figureText(measured))) expect(remark, claim).toContain(`“${shown}”`);
  }
  // Every tallied row, and one of each other measure on each chip. ALL_LINKS=1 opens them all.
  const kindOf = ({ counted, chip }) => `${counted.replace(/\d+/g, '')} ${chip}`;
  const opened = rows.filter(
    (row) =>
      process.env.ALL_LINKS ||
      row.tallied ||
      row === rows.find((other) => kindOf(other) === kindOf(row)),
  );
  const page = await site.open('#/hash');
  const missing = [];
  for (const { claim, link, shown } of opened) {
    // By way of another page, so that the last link's screen cannot answer for this one.
    await page.goto(`${site.address}#/learn`);
    await page.getByRole('group', { name: 'Timeline' }).waitFor({ state: 'detached' });
    await page.goto(site.address + link);
    await page
      .waitForFunction(isOnScreen, shown, { timeout: 15_000 })
      .catch(() => missing.push(`${claim}: ${shown}`));
  }
  expect(missing).toEqual([]);
}, 400_000);

test('the shortcut’s first round is named, and does not stand for the chain’s rounds', async () => {
  const run = rows.find(({ claim }) => claim === 'DRBG, 50 bytes').link;
  const page = await site.open(run);
  await page.getByText('Passes over the state: 5 a round').waitFor();
  await page.getByText('and 5 passes over them a round').waitFor();
  await page.goto(site.address + run.replace(/cycle=\d+/, 'block=0&round=0'));
  await page.getByText('Passes in the shortcut’s own round 0').waitFor();
});
