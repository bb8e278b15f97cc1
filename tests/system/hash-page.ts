/** Finds the Hash page's parts as a user would: by their names. */
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

export const digestOf = (page: Page) => page.getByLabel('Digest', { exact: true });
export const messageBox = (page: Page) => page.getByLabel('Message', { exact: true });
export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

export async function hexIn(page: Page, group: string) {
  const text = await page.getByRole('group', { name: group, exact: true }).textContent();
  return text.replaceAll(' ', '');
}

export async function expectDigest(page: Page, digest: string) {
  await expect.poll(() => digestOf(page).allTextContents()).toEqual([digest]);
}

export async function expectText(page: Page, text: string | RegExp) {
  await expect.poll(() => page.getByRole('main').textContent()).toMatch(text);
}

export function pickFiles(page: Page, files: Record<string, Buffer>) {
  const mimeType = 'application/octet-stream';
  const picked = Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType }));
  return page.locator('input[type=file]').setInputFiles(picked);
}
