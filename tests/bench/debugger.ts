/** How soon the Debug page has painted after a move, and what a 64 KiB message costs it. */
import { loadavg } from 'node:os';
import { startSite } from '../support/browser.ts';
import { seededBytes } from '../support/cores.ts';
import { buildProduct } from './files.ts';

const CORE_IDS = ['sha512-walk', 'sha3-256-chain', 'sha512-fast', 'sha3-256-fast'];
const MOVES = Number(process.env.MOVES ?? 200);
const MOVES_IN_A_TURN = 5;
/** The folder of another build of the site, such as a release's `dist/site`, to compare with. */
const OTHER_SITE = process.env.OTHER_SITE;

/**
 * Runs in the page. Each move is made as a frame begins and timed until that frame has been laid
 * out and painted, so the wait for the display's next refresh is not counted.
 */
const TIME_MOVES = `async (moves) => {
  const times = [];
  for (const move of moves) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    if (typeof move === 'string') {
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: move, bubbles: true }));
    } else {
      history.replaceState(null, '', location.hash.replace(/cycle=\\d+/, 'cycle=' + move));
      dispatchEvent(new Event('hashchange'));
    }
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => { port1.onmessage = resolve; port2.postMessage(0); });
    const shown = Number(document.querySelector('[aria-label=Cycle]').textContent.replaceAll(',', ''));
    if (typeof move === 'number' && Math.abs(shown - move) > 3) throw new Error('A jump was timed before it showed.');
    times.push(performance.now() - start);
  }
  return times;
}`;

function percentile(times: number[], share: number) {
  return Number(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(1));
}

function linkTo(id: string, length: number) {
  return `#/debug?core=${id}&hex=${Buffer.from(seededBytes(length)).toString('hex')}&cycle=20000`;
}

/** Gives the ms that the page's thread has worked since it was last asked. Load hardly changes that. */
async function processorClock(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  let last = 0;
  return async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    const before = last;
    last = 1000 * metrics.find(({ name }) => name === 'TaskDuration').value;
    return last - before;
  };
}

/** The sites take turns of a few moves, so that the machine's load falls on all alike. */
async function timeMoves(sites, id: string) {
  const pages = await Promise.all(sites.map((site) => site.open(linkTo(id, 500))));
  for (const page of pages) await page.locator('figure').waitFor();
  const totals = await Promise.all(
    pages.map((page) => page.getByRole('slider', { name: 'blocks' }).getAttribute('aria-valuemax')),
  );
  const total = Math.min(...totals.map(Number));
  const clocks = await Promise.all(pages.map(processorClock));
  async function time(moves) {
    const times = pages.map(() => []);
    for (let first = 0; first < moves.length; first += MOVES_IN_A_TURN) {
      const turn = JSON.stringify(moves.slice(first, first + MOVES_IN_A_TURN));
      for (const [index, page] of pages.entries())
        times[index].push(...(await page.evaluate(`(${TIME_MOVES})(${turn})`)));
    }
    return times;
  }
  const steps = (count: number) =>
    ['ArrowRight', 'ArrowLeft'].flatMap((key) => Array(Math.ceil(count / 2)).fill(key));
  const random = new Uint32Array(seededBytes(4 * Math.ceil(MOVES / 2), id).buffer);
  const kinds = [
    ['instruction', '1', steps(MOVES)],
    ['phase', '3', steps(MOVES)],
    ['round', '4', steps(MOVES / 2)],
    ['jump', '1', Array.from(random, (value) => value % total)],
  ];
  const rows = {};
  for (const [name, unitKey, moves] of kinds) {
    await time([20_000]);
    // Until a real key is pressed, Chromium also looks for the page's largest paint in each frame.
    for (const page of pages) await page.keyboard.press(unitKey);
    await Promise.all(clocks.map((lap) => lap()));
    const [own, other] = await time(moves);
    const [ownWork, otherWork] = await Promise.all(clocks.map((lap) => lap()));
    const ratio = (share) => Number((percentile(other, share) / percentile(own, share)).toFixed(2));
    rows[`${id}, ${name}`] = {
      median: percentile(own, 0.5),
      p95: percentile(own, 0.95),
      'processor, mean': Number((ownWork / moves.length).toFixed(1)),
      ...(other && {
        'other, median': percentile(other, 0.5),
        'other, p95': percentile(other, 0.95),
        'times as fast, median': ratio(0.5),
        'times as fast, p95': ratio(0.95),
        'times less processor': Number((otherWork / ownWork).toFixed(2)),
      }),
    };
  }
  for (const site of sites) await site.closePages();
  return rows;
}

const WATCH_FRAMES = `{
  let last;
  globalThis.longestFrameMs = 0;
  requestAnimationFrame(function frame() {
    const now = performance.now();
    if (last) longestFrameMs = Math.max(longestFrameMs, now - last);
    last = document.querySelector('progress') ? now : undefined;
    requestAnimationFrame(frame);
  });
}`;

async function openLargest(site, id: string) {
  const page = await site.open(linkTo(id, 65_536), {}, (blank) =>
    blank.addInitScript(WATCH_FRAMES),
  );
  await page.getByTestId('position').waitFor({ timeout: 120_000 });
  const [openedMs, longestFrameMs] = await page.evaluate('[performance.now(), longestFrameMs]');
  const devtools = await page.context().newCDPSession(page);
  const { totalSize, backingStorageSize, embedderHeapUsedSize } =
    await devtools.send('Runtime.getHeapUsage');
  await site.closePages();
  return {
    'opens in s': Number((openedMs / 1000).toFixed(1)),
    'longest frame, ms': Math.round(longestFrameMs),
    'heap and buffers, MB': Math.round(
      (totalSize + backingStorageSize + embedderHeapUsedSize) / 1e6,
    ),
  };
}

export async function benchDebugger() {
  buildProduct();
  const site = await startSite();
  const sites = OTHER_SITE ? [site, await startSite([], OTHER_SITE)] : [site];
  try {
    console.log(
      '\nDebugger, 500-byte message: ms from a move to its paint (targets: steps 16, jumps 50), ' +
        `load ${loadavg()[0].toFixed(1)}`,
    );
    for (const id of CORE_IDS) console.table(await timeMoves(sites, id));
    console.log('Debugger, 64 KiB message (target: under 200 MB)');
    const rows = {};
    for (const id of CORE_IDS.slice(0, 2)) rows[id] = await openLargest(site, id);
    console.table(rows);
  } finally {
    for (const each of sites) await each.stop();
  }
}
