/**
 * What users stored with release 0.1.0 opens whole. The files in tests/released/stored/ were written
 * by that release's site, driven in Chromium: its localStorage, and a downloaded draft. They are
 * never made again; a new format brings a migration, and new files beside these.
 */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { abcOf } from '../released/catalogue.ts';
import { debugPage } from './debug-page.ts';
import { button, expectDigest, expectText } from './hash-page.ts';
import { useSite } from './site.ts';

const site = useSite();
const fixture = (name: string) => path.join(import.meta.dirname, '../released/stored', name);
const STORAGE: Record<string, string> = JSON.parse(
  readFileSync(fixture('local-storage.json'), 'utf8'),
);
const DRAFT_FILE = fixture('sha3-256-chain.draft.json');

function openAsOldUser(fragment: string, prepare?) {
  const localStorage = Object.entries(STORAGE).map(([name, value]) => ({ name, value }));
  const origins = [{ origin: new URL(site.address).origin, localStorage }];
  return site.open(
    fragment,
    { colorScheme: 'light', storageState: { cookies: [], origins } },
    prepare,
  );
}

test('settings', async () => {
  const page = await openAsOldUser('#/hash');
  await expect
    .poll(() => page.getByRole('textbox', { name: /^Clock/ }).inputValue())
    .toBe('7.3728');
  await expectText(page, 'at 7.3728 MHz');
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
});

test('breakpoints of every kind are listed, and stop a run', async () => {
  const debug = debugPage(
    await openAsOldUser('#/debug?core=sha512-walk&text=abc&block=0&round=29'),
  );
  const listed = () =>
    debug
      .pane('Details')
      .getByRole('listitem')
      .evaluateAll((items) =>
        items.map((item) => [item.textContent, item.querySelector('input').checked]),
      );
  const entry = (text: RegExp, enabled: boolean) => [expect.stringMatching(text), enabled];
  await expect
    .poll(listed)
    .toEqual([
      entry(/round\.inc:11\b.*round 40/, false),
      entry(/σ1.*block 0.*round 30/, true),
      entry(/0x0*1a4/, false),
      entry(/write.*0x0400.0x043f/, true),
      entry(/read.*0x10ff/, false),
      entry(/read or write.*r2/, false),
    ]);
  await debug.press('c');
  await debug.expectPosition(/Block 0 › Round 30 › σ1/);
});

/**
 * Serves every shipped source with a change that stops the build if it is mixed into one of these
 * drafts, whose first line sets MY_DRAFT.
 */
function changeShippedSources(page) {
  return page.context().route('**/firmware/*.debug.json', async (route) => {
    const json = await (await route.fetch()).json();
    for (const source of json.sources)
      source.text += '\n.ifdef MY_DRAFT\n.error "A newer source"\n.endif\n';
    await route.fulfill({ json });
  });
}

function stringsIn(json: string) {
  const strings = [];
  JSON.parse(json, (_, value) => {
    if (typeof value === 'string') strings.push(value);
    return value;
  });
  return strings;
}

/** A draft holds all of its sources, so its cycles stay as they were whatever the core becomes. */
const DRAFTS = [
  {
    core: 'sha512-walk',
    from: 'localStorage',
    json: STORAGE['avr-hash-lab:draft:sha512-walk'],
    cycles: '55,718',
    open: (prepare) => openAsOldUser('#/edit?core=sha512-walk', prepare),
  },
  {
    core: 'sha3-256-chain',
    from: 'a file',
    json: readFileSync(DRAFT_FILE, 'utf8'),
    cycles: '107,715',
    async open(prepare) {
      const page = await site.open('#/edit?core=sha256-asm', {}, prepare);
      await page.locator('input[type=file]').setInputFiles(DRAFT_FILE);
      await page.waitForURL(/core=sha3-256-chain/);
      return page;
    },
  },
];

describe.each(DRAFTS)('a draft from $from', ({ core, json, cycles, open }) => {
  async function expectWholeAndWorking(page) {
    await expectText(page, 'All checks pass');
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download draft').click(),
    ]);
    const downloaded = stringsIn(readFileSync(await file.path(), 'utf8'));
    expect(downloaded).toEqual(expect.arrayContaining(stringsIn(json)));

    // After a reload the edited core is built again, with no Edit page to do it.
    await page.goto(`${site.address}#/hash?core=${core}-edited&text=abc`);
    await page.reload();
    await expectDigest(page, abcOf(core));
    await expectText(page, cycles);
    await page.goto(`${site.address}#/debug?core=${core}-edited&text=abc&block=0&round=5`);
    await debugPage(page).expectPosition(/Block 0 › Round 5\b/);
  }

  test('opens whole, passes, hashes and is stepped', async () => {
    await expectWholeAndWorking(await open(undefined));
  });

  test('does so after every source of its core has changed', async () => {
    const page = await open(changeShippedSources);
    await expectText(page, /original has changed/);
    await expectWholeAndWorking(page);
  });
});
