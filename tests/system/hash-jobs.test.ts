/** The Hash page's longer jobs, and what it does when one goes wrong. */
import { truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { grouped } from '../../sim/text/numbers.ts';
import { scratch } from '../cli/run.ts';
import { coreById, hashOnChip, seededBytes } from '../support/cores.ts';
import { faultyImage } from '../support/hex-files.ts';
import { ODD_FILES, sha512Hex } from '../support/message-forms.ts';
import {
  button,
  clipboard,
  digestOf,
  expectDigest,
  expectText,
  hexIn,
  messageBox,
  pickFiles,
  region,
} from './hash-page.ts';
import { useSite } from './site.ts';

const site = useSite();
const WALK = coreById('sha512-walk');
const ABC = sha512Hex('abc');
/** Minutes of work for avr8js. */
const LONG = Buffer.from(seededBytes(5_000_000));

/** Runs `code` in each worker before its own script. */
function tamperWithWorker(page, code: string, options = {}) {
  const prefixed = async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${code};${await response.text()}` });
  };
  return page.context().route('**/assets/workers/*.js', prefixed, options);
}

describe('files', () => {
  test('many are hashed byte for byte, checked against a list, and copied as one', async () => {
    const page = await site.open('');
    await pickFiles(page, ODD_FILES);
    const lines = Object.entries(ODD_FILES).map(([name, data]) => `${sha512Hex(data)}  ${name}\n`);
    await page.getByRole('heading', { name: '4 files', exact: true }).waitFor();
    await button(page, 'Copy list').click();
    expect(await clipboard(page)).toBe(lines.join(''));

    await page.getByLabel('Expected digest').fill(`${lines[0]}${ABC}  empty\n`);
    await expectText(page, /bom.*matches.*not listed.*not listed.*empty.*differs/);

    await page.getByRole('button', { name: /^nul <b>\.bin/ }).click();
    await expectDigest(page, sha512Hex(ODD_FILES['nul <b>.bin']));
    await expect.poll(() => hexIn(page, 'Bytes hashed')).toBe('00ff00fe');
    const link = page.getByRole('link', { name: 'Step through block 0' });
    expect(await link.getAttribute('href')).toContain('hex=00ff00fe');

    await button(page, 'Back to typing').click();
    await expectDigest(page, ABC);
  });

  test('dropped ones are hashed, past a folder and a file over 1 GiB', async () => {
    const at = scratch({ huge: '', good: 'good' });
    truncateSync(at('huge'), 2 ** 30 + 1);
    const page = await site.open('');
    await expectDigest(page, ABC);
    const browser = await page.context().newCDPSession(page);
    const data = { items: [], files: [at(), at('huge'), at('good')], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await browser.send('Input.dispatchDragEvent', { type, x: 640, y: 80, data });
    }
    await expectText(page, new RegExp(`is a folder.*limited to 1 GiB.*${sha512Hex('good')}`));
  });

  test('a long one shows progress and time left, stops on Cancel, and finishes on wasm', async () => {
    const page = await site.open('#/hash?engine=avr8js');
    // While the first message is still being hashed, the file would get a second worker.
    await expectText(page, 'Step through block 0');
    await pickFiles(page, { long: LONG });
    await expectText(page, /of 4\.8 MiB, \d+ (s|min) left/);
    const [busy] = page.workers();
    await Promise.all([busy.waitForEvent('close'), button(page, 'Cancel').click()]);
    await expectText(page, 'Cancelled.');

    await page.getByRole('radio', { name: 'Auto' }).click();
    await expectDigest(page, sha512Hex(LONG));
    await expectText(page, 'ran on wasm');
  });

  test('a half-hashed one goes on after a visit to another page, and can still be cancelled', async () => {
    const page = await site.open('#/hash?engine=avr8js');
    await expectText(page, 'Step through block 0');
    const [busy] = page.workers();
    await pickFiles(page, { long: LONG });
    await expectText(page, /of 4\.8 MiB, \d+ (s|min) left/);
    const done = async () =>
      Number(await page.getByRole('progressbar').first().getAttribute('value'));
    const before = await done();
    await page.getByRole('link', { name: 'Learn', exact: true }).click();
    await page.getByRole('heading', { name: 'Learn on the live chip' }).waitFor();
    await page.goBack();
    await expect.poll(done).toBeGreaterThan(before);
    expect(page.workers()).toContain(busy);
    await Promise.all([busy.waitForEvent('close'), button(page, 'Cancel').click()]);
  });
});

test('a newer message ends the running job, and no old digest is shown meanwhile', async () => {
  const page = await site.open('#/hash?core=sha512-c&engine=avr8js');
  await expectText(page, 'Step through block 0');
  const [busy] = page.workers();
  await messageBox(page).fill('slow '.repeat(60_000));
  expect(await digestOf(page).count()).toBe(0);
  await page.getByRole('progressbar').waitFor();
  await Promise.all([busy.waitForEvent('close'), messageBox(page).fill('')]);
  await messageBox(page).pressSequentially('typed key by key');
  await expectDigest(page, sha512Hex('typed key by key'));
});

describe('engines', () => {
  test('a chosen engine runs, to the same cycles', async () => {
    const page = await site.open('');
    await expectText(page, 'ran on avr8js');
    await page.getByRole('radio', { name: 'wasm' }).click();
    await expectText(page, 'ran on wasm');
    expect(await region(page, 'Cost').locator('dd').first().textContent()).toBe(
      grouped(hashOnChip(WALK, Buffer.from('abc')).cycles),
    );
    await expect.poll(() => page.url()).toContain('engine=wasm');
  });

  test('without WebAssembly avr8js runs, and the page says so', async () => {
    const page = await site.open('#/hash?engine=wasm', {}, (blank) =>
      tamperWithWorker(blank, 'delete self.WebAssembly'),
    );
    await expectDigest(page, ABC);
    await expectText(page, /ran on avr8js.*WebAssembly is not available/);
  });
});

describe('failures', () => {
  test.each([
    ['firmware/manifest.json', 'Could not load firmware/manifest.json'],
    [`firmware/${WALK.hex}`, `Could not load firmware/${WALK.hex}`],
    [`firmware/${WALK.debug}`, `Could not load firmware/${WALK.debug}`],
    ['assets/workers/*.js', 'could not be loaded'],
  ])('a failed download of %s gives a message and a retry', async (file, message) => {
    const page = await site.open('', {}, (blank) =>
      blank.context().route(`**/${file}`, (route) => route.abort()),
    );
    await expectText(page, message);
    await page.context().unrouteAll();
    await button(page, 'Try again').click();
    await expectDigest(page, ABC);
    await expectText(page, 'Step through block 0');
  });

  test('a crashed worker gives a message and a retry', async () => {
    // In a job. A worker that dies while it has none is replaced without a word.
    const crash = `addEventListener('message', ({ data }) => {
      if (data.path[0] === 'run') throw new Error('out of memory');
    })`;
    const page = await site.open('', {}, (blank) => tamperWithWorker(blank, crash, { times: 1 }));
    await expectText(page, /worker .* stopped: .*out of memory/);
    await button(page, 'Try again').click();
    await expectDigest(page, ABC);
    site.pageErrors.splice(0);
  });

  test('a fault on the chip names its source line', async () => {
    const { hex: body, sourceLine } = faultyImage(WALK);
    const page = await site.open('', {}, (blank) =>
      blank.route(`**/${WALK.hex}`, (route) => route.fulfill({ body })),
    );
    await expectText(page, new RegExp(`erased flash.*${sourceLine}`));
  });

  test('the digest is the chip’s: another core’s image is caught by the cross-check', async () => {
    const page = await site.open('', {}, async (blank) => {
      const manifest = await (await fetch(`${site.address}firmware/manifest.json`)).json();
      manifest.cores[0] = {
        ...coreById('sha3-512-chain'),
        algorithm: 'sha512',
        hostHash: 'sha512',
      };
      await blank.route('**/manifest.json', (route) => route.fulfill({ json: manifest }));
    });
    await expectText(page, `disagrees, and gives ${ABC}`);
  });

  test('where the host has no implementation, the page says so', async () => {
    const json = {
      cores: [{ ...WALK, algorithm: 'novel', hostHash: undefined, algorithmTitle: 'Novel' }],
      examples: [],
    };
    const page = await site.open('', {}, (blank) =>
      blank.route('**/manifest.json', (route) => route.fulfill({ json })),
    );
    await expectText(page, 'Host cross-check: none, since @noble/hashes has no Novel');
  });
});
