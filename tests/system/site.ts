import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { startSite } from '../support/browser.ts';

/** One browser for a test file. Any uncaught error in a page fails the test that caused it. */
export function useSite() {
  const site = {} as Awaited<ReturnType<typeof startSite>>;
  beforeAll(async () => {
    Object.assign(site, await startSite());
  });
  afterEach(async () => {
    await site.closePages();
    expect(site.pageErrors.splice(0)).toEqual([]);
  });
  afterAll(() => site.stop());
  return site;
}
