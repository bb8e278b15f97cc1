import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { exported } from '../../support/exports.ts';
import { button, expectText } from '../hash-page.ts';
import { useSite } from '../site.ts';

const site = useSite();

async function expectDownload(page: Page, id: string) {
  const { name, files } = exported(id);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Export library').click(),
  ]);
  expect(download.suggestedFilename()).toBe(`${name}.zip`);
  const entries = Object.entries(unzipSync(readFileSync(await download.path())));
  expect(entries.map(([path, bytes]) => [path, strFromU8(bytes)])).toEqual(
    Object.entries(files).map(([path, text]) => [`${name}/${path}`, text]),
  );
}

test('one click gives the library as a zip, whose code is loaded only then', async () => {
  const requests: string[] = [];
  const page = await site.open('#/hash?core=sha3-256-chain&text=abc', {}, (blank) =>
    blank.on('request', (request) => requests.push(request.url())),
  );
  await button(page, 'Export library').waitFor();
  expect(requests.join()).not.toContain('library-zip');
  await expectDownload(page, 'sha3-256-chain');
  expect(requests.join()).toContain('library-zip');
});

test('the DRBG page exports the DRBG that it shows', async () => {
  const page = await site.open('#/drbg?core=sha3-512-chain&shortcut=off');
  await expectDownload(page, 'drbg-sha3-512-chain');
});

test('a failed export names its cause, and the next click tries again', async () => {
  const page = await site.open('#/hash?core=sha256-asm', { serviceWorkers: 'block' }, (blank) =>
    blank.route('**/*.debug.json', (route) => route.fulfill({ status: 503 })),
  );
  await button(page, 'Export library').click();
  await expectText(page, /The export failed.*sha256-asm\.debug\.json.*503/);
  await page.unrouteAll();
  await expectDownload(page, 'sha256-asm');
});
