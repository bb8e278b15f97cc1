/** How soon the Debug page has painted after a move, and what a 64 KiB message costs it. */
import { startSite } from '../support/browser.ts';
import { seededBytes } from '../support/cores.ts';
import { buildProduct } from './files.ts';

const CORE_IDS = ['sha512-walk', 'sha3-256-chain', 'sha512-fast', 'sha3-256-fast'];
const MOVES = 200;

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

async function timeMoves(site, id: string) {
  const page = await site.open(linkTo(id, 500));
  const total = Number(
    await page.getByRole('slider', { name: 'blocks' }).getAttribute('aria-valuemax'),
  );
  const time = (moves) => page.evaluate(`(${TIME_MOVES})(${JSON.stringify(moves)})`);
  const steps = async (unitKey: string, count: number) => {
    await time([20_000, unitKey]);
    return time(['ArrowRight', 'ArrowLeft'].flatMap((key) => Array(count / 2).fill(key)));
  };
  const random = new Uint32Array(seededBytes(2 * MOVES, id).buffer);
  const instructions = await steps('1', MOVES);
  const phases = await steps('3', MOVES);
  const rounds = await steps('4', MOVES / 2);
  await time(['1']);
  const jumps = await time(Array.from(random, (value) => value % total));
  await site.closePages();
  return {
    'instruction p95': percentile(instructions, 0.95),
    'phase p95': percentile(phases, 0.95),
    'round p95': percentile(rounds, 0.95),
    'jump p95': percentile(jumps, 0.95),
    'jump, worst': percentile(jumps, 1),
  };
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
  const table = async (ids: string[], measure) => {
    const rows = {};
    for (const id of ids) rows[id] = await measure(site, id);
    console.table(rows);
  };
  try {
    console.log(
      '\nDebugger, 500-byte message: ms from a move to its paint (targets: steps 16, jumps 50)',
    );
    await table(CORE_IDS, timeMoves);
    console.log('Debugger, 64 KiB message (target: under 200 MB)');
    await table(CORE_IDS.slice(0, 2), openLargest);
  } finally {
    await site.stop();
  }
}
