/** How soon the Claims and Choose tabs are complete, with nothing cached. */
import { availableParallelism } from 'node:os';
import { startSite } from '../support/browser.ts';
import { median } from './engines-measure.ts';
import { buildProduct } from './files.ts';

const TARGET_MS = 5000;
const VISITS = 3;

/** Runs in the page. Complete means that every progress line is there, and none is busy. */
function noteCompletion() {
  new MutationObserver(() => {
    const isComplete =
      document.querySelector('[aria-busy=false]') && !document.querySelector('[aria-busy=true]');
    if (isComplete) globalThis.completeMs ??= performance.now();
  }).observe(document, { attributeFilter: ['aria-busy'], childList: true, subtree: true });
}

export async function benchCompare() {
  buildProduct();
  const site = await startSite();
  try {
    console.log(
      `\nCompare page, ${VISITS} first visits to each tab, on ${availableParallelism()} cores:`,
    );
    for (const tab of ['claims', 'choose']) {
      const times: number[] = [];
      for (let visit = 0; visit < VISITS; visit++) {
        const page = await site.open(`#/compare?tab=${tab}`, {}, (blank) =>
          blank.addInitScript(noteCompletion),
        );
        await page.waitForFunction('globalThis.completeMs', null, {
          polling: 250,
          timeout: 120_000,
        });
        times.push(await page.evaluate(() => globalThis.completeMs));
        await site.closePages();
      }
      const [usual, worst] = [median(times), Math.max(...times)].map(Math.round);
      console.log(
        `  ${tab} is complete after ${usual} ms, at worst ${worst} (target ${TARGET_MS}).`,
      );
    }
  } finally {
    await site.stop();
  }
}
