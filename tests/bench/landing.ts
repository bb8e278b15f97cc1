/** How soon the landing page shows its digest, with nothing cached. */
import { startSite } from '../support/browser.ts';
import { sha512Hex } from '../support/message-forms.ts';
import { median } from './engines-measure.ts';
import { buildProduct } from './files.ts';

const TARGET_MS = 1000;
const VISITS = 7;

/** Runs in the page, which counts time from the start of its navigation. */
function noteDigestTime() {
  new MutationObserver(() => {
    if (document.querySelector('output')) globalThis.digestMs ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

export async function benchLanding() {
  buildProduct();
  const site = await startSite();
  try {
    const times: number[] = [];
    for (let visit = 0; visit < VISITS; visit++) {
      const page = await site.open('', {}, (blank) => blank.addInitScript(noteDigestTime));
      await page.getByText(sha512Hex('abc')).waitFor();
      times.push(await page.evaluate(() => globalThis.digestMs));
      await site.closePages();
    }
    console.log(
      `\nLanding page, ${VISITS} first visits: the digest shows after ${Math.round(median(times))} ms, ` +
        `at worst ${Math.round(Math.max(...times))} (target ${TARGET_MS}).`,
    );
  } finally {
    await site.stop();
  }
}
