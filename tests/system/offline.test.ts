import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BUILT_SITE, startSite } from '../support/browser.ts';
import { sha512Hex } from '../support/message-forms.ts';
import { expectDigest } from './hash-page.ts';

async function visitOnce(folder?: string) {
  const site = await startSite([], folder);
  onTestFinished(() => site.stop());
  const page = await site.open('', { serviceWorkers: 'allow' });
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  await page.getByText('Ready for offline use: ').waitFor();
  return { site, page };
}

test('after one visit, every page works without the server', async () => {
  const { site, page } = await visitOnce();
  site.stopServing();
  await page.goto(`${site.address}?lang=en#/debug?core=jh256-asm&text=abc&round=3`);
  await page.getByText('Round 3', { exact: true }).waitFor();
  await page.reload();
  await page.getByRole('img', { name: 'Ready for offline use' }).waitFor();
  for (const link of await page
    .getByRole('navigation', { name: 'Pages' })
    .getByRole('link')
    .all()) {
    await link.click();
    await page.getByRole('heading', { level: 1 }).waitFor({ state: 'attached' });
    expect(await page.getByRole('alert').allTextContents()).toEqual([]);
  }
  await page.goto(`${site.address}#/hash?core=sha512-fast&text=offline`);
  await expectDigest(page, sha512Hex('offline'));
  expect(site.pageErrors).toEqual([]);
});

test('a new release is taken whole, and only when the user asks', async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'avrhash-release-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(BUILT_SITE, folder, { recursive: true });
  const { site, page } = await visitOnce(folder);
  const edit = (name, from, to) => {
    const file = path.join(folder, name);
    writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
  };
  edit('firmware/manifest.json', 'Y-pointer walk', 'Newer walk');
  edit('sw.js', /(firmware\/manifest\.json",revision:")/, '$1newer');
  edit('index.html', '<body>', '<body data-newer>');
  edit('sw.js', /(index\.html",revision:")/, '$1newer');

  await page.goto(`${site.address}?lang=en`);
  const reload = page.getByRole('button', { name: 'Reload' });
  await reload.waitFor();
  await page.getByText('Y-pointer walk').first().waitFor();
  expect(await page.locator('[data-newer]').count()).toBe(0);
  await reload.click();
  await page.getByText('Newer walk').first().waitFor();
});

test('Try again recovers from a failed style or script, and waits for the server', async () => {
  const site = await startSite();
  onTestFinished(() => site.stop());
  const page = await site.open('');
  await expectDigest(page, sha512Hex('abc'));
  const retry = page.getByRole('button', { name: 'Try again' });
  for (const [name, lost, text] of [
    ['DRBG', '**/*', 'Press Instantiate to begin'],
    ['Edit', '**/EditPage-*.js', 'Change a line'],
  ]) {
    await page.route(lost, (route) => route.abort());
    await page.getByRole('link', { name, exact: true }).click();
    await page.getByText('could not be downloaded').waitFor();
    if (lost === '**/*') {
      await retry.click();
      await page.getByText('still does not answer').waitFor();
    }
    await page.unroute(lost);
    await retry.click();
    await page.getByText(text).waitFor();
  }
});
