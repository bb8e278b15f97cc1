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
  return { site, page };
}

test('after one visit, every page works without the server', async () => {
  const { site, page } = await visitOnce();
  site.stopServing();
  await page.goto(`${site.address}#/debug?core=jh256-asm&text=abc&round=3`);
  await page.getByText('Round 3', { exact: true }).waitFor();
  await page.reload();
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
  const { page } = await visitOnce(folder);
  const edit = (name, from, to) => {
    const file = path.join(folder, name);
    writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
  };
  edit('firmware/manifest.json', 'Y-pointer walk', 'Newer walk');
  edit('sw.js', /(firmware\/manifest\.json",revision:")/, '$1newer');

  await page.reload();
  const reload = page.getByRole('button', { name: 'Reload' });
  await reload.waitFor();
  await page.getByText('Y-pointer walk').first().waitFor();
  await reload.click();
  await page.getByText('Newer walk').first().waitFor();
});
