import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useSite } from './site.ts';

const site = useSite();
const EMPTY = readFileSync(
  new URL('../../web/state/drafts/empty-core/core.S', import.meta.url),
  'utf8',
);

const sees = (page, text) => expect.poll(() => page.locator('main').innerText()).toMatch(text);
const click = (page, name) => page.getByRole('button', { name, exact: true }).click();
const upload = (page, files: Record<string, string>) =>
  page.locator('input[type=file]').setInputFiles(
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(text),
    })),
  );

test('own sources are linked, checked, hashed with, and there after a reload', async () => {
  const page = await site.open('#/edit?core=sha256-asm');
  await sees(page, 'All checks pass');
  await click(page, 'Your own source');
  await sees(page, /An empty core[^]*Unknown algorithm[^]*One message, one digest/);

  await upload(page, {
    'xor.S': `#include "step.h"\n${EMPTY.replace('add     SUM, BYTE', 'rcall STEP(xor)')}`,
    'step.S': '#include "step.h"\n.global STEP(xor)\nSTEP(xor): eor r18, r19\nret\n',
    'step.h': '#define STEP(name) step_ ## name\n',
  });
  await sees(page, /Your draft[^]*Unknown algorithm/);
  expect(await page.locator('main').innerText()).not.toContain('core.S');

  await upload(page, { 'studio.asm': '.include "m128def.inc"\n.def temp = r16\n' });
  await sees(page, /1 error[^]*Microchip’s own assembler/);
  await click(page, 'Remove this file');
  await sees(page, 'Unknown algorithm');

  await page.goto(`${site.address}#/hash?core=own-source-edited&text=abd&chip=atmega328p`);
  await page.reload();
  // 0x61 ^ 0x62 ^ 0x64
  await sees(page, /\b67\b/);
});
