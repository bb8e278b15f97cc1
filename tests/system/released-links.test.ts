/**
 * Links made with release 0.1.0 still open what they name. Each parameter has a value other than its
 * default, and is checked by what the page then shows. No core's cycles are fixed here. The links
 * never change; the words that find things on a page may follow the page.
 */
import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { avrhash } from '../cli/run.ts';
import { abcOf, DRBGS, ENTROPY, NONCE } from '../released/catalogue.ts';
import { debugPage } from './debug-page.ts';
import { expectDigest, expectText } from './hash-page.ts';
import { useSite } from './site.ts';

const site = useSite();
const SEED = `i.${ENTROPY}.${NONCE}`;

async function open(link: string) {
  const page = await site.open(link);
  page.setDefaultTimeout(20_000);
  const has = (role, name, state = {}) =>
    page
      .getByRole(role, { name, ...state })
      .first()
      .waitFor();
  return {
    ...debugPage(page),
    has,
    sees: (text) => expectText(page, text),
    chosen: (name) => has('radio', name, { checked: true }),
    field: (name) => page.getByRole('textbox', { name }).inputValue(),
    selected: (name) =>
      page.getByRole('combobox', { name }).locator('option:checked').textContent(),
    /** As when a link is pasted into an open tab, which is quicker than a new one. */
    follow: (next: string) => page.goto(site.address + next),
  };
}

/** The command line's count, to show that a page ran the same job. */
async function cyclesOf(line: string) {
  const { cycles } = JSON.parse((await avrhash([...line.split(' '), '--json'])).stdout);
  return cycles.toLocaleString('en-US');
}

/** A cycle within an instruction opens that instruction's start. */
const isNear = (wanted: number) => (cycle: number) => cycle <= wanted && cycle > wanted - 5;

test('#/hash: core, text, hex, length, engine, and the defaults', async () => {
  const { page, follow, sees } = await open('');
  await expectDigest(page, abcOf('sha512-walk'));
  await follow('#/hash?core=sha1-asm&text=%CE%A3%20%26');
  await expectDigest(page, createHash('sha1').update('Σ &').digest('hex'));
  await follow('#/hash?core=SHAKE128-chain&hex=04eb&length=40&engine=wasm');
  await expectDigest(
    page,
    createHash('shake128', { outputLength: 40 }).update('04eb', 'hex').digest('hex'),
  );
  await sees('ran on wasm');
  await follow('#/hash?core=shake256-fast&engine=avr8js');
  await expectDigest(page, abcOf('shake256-fast'));
  await sees('ran on avr8js');
});

describe('#/debug', () => {
  test('core, text, block, round, and cycle, which outranks them', async () => {
    const link = `#/debug?core=sha256-asm&text=${'a'.repeat(70)}&block=1&round=19`;
    const debug = await open(link);
    await debug.expectPosition(/Block 1 › Round 19\b/);
    await debug.sees(`of ${await cyclesOf(`hash --core sha256-asm --text ${'a'.repeat(70)}`)}`);
    await debug.follow(`${link}&cycle=3000`);
    await expect.poll(debug.cycle).toSatisfy(isNear(3000));
  });

  test('hex, length, and a position past the end', async () => {
    const debug = await open('#/debug?core=shake128-fast&hex=04eb&length=400&cycle=99999999');
    const cycles = await cyclesOf('hash --core shake128-fast --hex 04eb --length 400');
    await debug.expectCycle(Number(cycles.replaceAll(',', '')));
  });

  test('set', async () => {
    const debug = await open('#/debug?core=sha512-walk&text=abc&cycle=0&set=0.2.ab_0.1f.cd');
    await debug.sees(/r2 = 0xab.*r31 = 0xcd/);
    expect(await debug.pane('Registers').textContent()).toMatch(/ab[^]*cd/);
  });

  test.each([
    ['sha512-walk', { chip: 'Chip', schedule: 'Schedule', sigma: 'Sigmas', round: 'Round' }],
    ['sha3-256-chain', { sponge: 'Sponge', bits: 'Bits', diffusion: 'Diffusion', lanes: 'Lanes' }],
    ['sha3-256-fast', { sponge: 'Sponge', slices: 'Slices' }],
  ])('view, on %s', async (core, views) => {
    const { follow, pane } = await open('#/debug');
    for (const [view, name] of Object.entries(views)) {
      await follow(`#/debug?core=${core}&text=abc&block=0&round=1&view=${view}`);
      await pane('Picture').getByRole('radio', { name, checked: true }).waitFor();
    }
  });

  test.each(['present', 'embed'])('mode=%s', async (mode) => {
    const debug = await open(`#/debug?core=sha512-walk&text=abc&block=0&round=19&mode=${mode}`);
    await debug.sees('Round 19');
    expect(await debug.page.getByRole('navigation').count()).toBe(0);
    expect(await debug.pane('Source').count()).toBe(0);
  });

  test('unit and mark, in an embed', async () => {
    const debug = await open(
      '#/debug?core=sha512-walk&text=abc&block=0&round=19&mode=embed&unit=round&mark=2-9_140-147',
    );
    await debug.has('button', /^[a-h] = /, { pressed: true });
    await debug.button('Step forward').click();
    await debug.expectPosition(/Round 20\b/);
  });

  test('drbg and shortcut', async () => {
    const link = `#/debug?core=sha3-256-chain&drbg=${SEED}_g.16&block=2`;
    const command = `drbg --core sha3-256-chain --entropy ${ENTROPY} --nonce ${NONCE} --bytes 16`;
    const debug = await open(link);
    await debug.expectPosition(/Block 2\b/);
    await debug.sees(`of ${await cyclesOf(command)}`);
    await debug.follow(`${link}&shortcut=off`);
    await debug.sees(`of ${await cyclesOf(`${command} --no-shortcut`)}`);
  });

  test('image and limit, for a file given to #/own', async () => {
    const debug = await open('#/own');
    // inc r16, and a jump back to it
    const buffer = Buffer.from(':040000000395FECF97\n:00000001FF\n');
    await debug.page
      .locator('input[type=file]')
      .setInputFiles({ name: 'loop.hex', mimeType: 'text/plain', buffer });
    await debug.has('link', 'Debug from reset');
    await debug.follow('#/debug?image=loop.hex&limit=3000');
    await debug.sees(/of 3,000\b/);
  });
});

test('#/drbg: core, shortcut and each kind of step', async () => {
  const drbg = await open(`#/drbg?core=sha3-384-chain&shortcut=off&drbg=${SEED}_g.16`);
  const { output } = DRBGS.find(({ core }) => core === 'sha3-384-chain');
  await drbg.sees(output);
  await drbg.chosen('Off');

  const all = await open(
    `#/drbg?core=sha256-asm&drbg=${SEED}.aa_r.${ENTROPY}_g.8.bb_r.${ENTROPY}.cc_u`,
  );
  await all.has('button', /^5 Uninstantiate/);
  await all.page.getByRole('button', { name: /^3 Generate/ }).click();
  const line = `drbg --core sha256-asm --entropy ${ENTROPY} --nonce ${NONCE} --personalization aa --reseed ${ENTROPY} --bytes 8 --additional bb`;
  await all.sees((await avrhash(line.split(' '))).stdout.trim().match(/^[0-9a-f]{16}$/)[0]);
});

describe('#/compare', () => {
  test('tab=claims, with paper and verdict', async () => {
    const { page, has } = await open('#/compare?tab=claims&paper=kim&verdict=beaten');
    await has('heading', /^Kim et al/);
    await has('button', /beaten/, { pressed: true });
    expect(await page.getByRole('heading', { name: /^Cheng et al/ }).count()).toBe(0);
  });

  test('tab=choose: algorithm, flash, ram, bytes, curves', async () => {
    const choose = await open(
      '#/compare?tab=choose&algorithm=sha512&flash=4k&ram=2000&bytes=100&curves=sha512-rotate_sha512-c',
    );
    await choose.has('heading', /for 100 bytes/);
    expect([await choose.field(/^Flash/), await choose.field(/^RAM/)]).toEqual(['4k', '2000']);
    for (const id of ['sha512-rotate', 'sha512-c'])
      await choose.has('checkbox', `${id} `, { checked: true });
    const groups = {
      sha512: /^SHA-512$/,
      standards: /standards/i,
      'sha512-family': /SHA-512 family/,
      'keccak-family': /Keccak family/,
      all: /^All/,
    };
    for (const [id, name] of Object.entries(groups)) {
      await choose.follow(`#/compare?tab=choose&algorithm=${id}&curves=`);
      await expect.poll(() => choose.selected('Algorithm')).toMatch(name);
    }
  });

  test('tab=race: core, rival, text, block, round, view, clock', async () => {
    const text = 'a'.repeat(130);
    const link = `#/compare?tab=race&core=sha512-unrolled&rival=sha512-rotate&text=${text}`;
    const race = await open(`${link}&block=1&round=19&view=schedule`);
    await race.sees(/Block 1 › Round 19\b/);
    for (const core of ['sha512-unrolled', 'sha512-rotate']) {
      await race.sees(`of ${await cyclesOf(`hash --core ${core} --text ${text}`)}`);
    }
    expect(await race.selected('Picture')).toMatch('Schedule');

    // Neither core has waited long so early, so the busier one has run for nearly the whole time.
    await race.follow(`${link}&clock=5000`);
    const most = async () => {
      const counts = await race.page
        .getByRole('status', { name: 'Cycles', exact: true })
        .allTextContents();
      return Math.max(...counts.map((count) => Number(count.replaceAll(',', ''))));
    };
    await expect.poll(most).toSatisfy((cycles) => cycles > 4000 && cycles <= 5000);
  });

  test('tab=profile: core, rival, text, by, measure', async () => {
    const link = '#/compare?tab=profile&core=sha1-asm&rival=sha256-asm&text=abcd';
    const profile = await open(link);
    await profile.has('heading', /sha1-asm.*sha256-asm.*4 bytes/);
    for (const by of ['function', 'phase', 'line', 'kind', 'region']) {
      await profile.follow(`${link}&by=${by}`);
      await profile.has('heading', new RegExp(`^By .*${by}`));
    }
    for (const measure of ['loads', 'cycles', 'stores']) {
      await profile.follow(`${link}&measure=${measure}`);
      await profile.chosen(measure);
    }
  });

  test('tab=leaks: core, drbg, bytes', async () => {
    const leaks = await open('#/compare?tab=leaks&core=sha256-asm&bytes=112');
    await leaks.sees(/sha256-asm, every message of 112 bytes/);
    await leaks.follow('#/compare?tab=leaks&core=crc32-leaky');
    await leaks.has('heading', /^Leaks$/);
    await leaks.follow('#/compare?tab=leaks&drbg=drbg-sha256-asm&bytes=51');
    await leaks.sees(/In drbg-sha256-asm.*51 bytes/);
  });
});

test('#/edit: core, file, line', async () => {
  const { page } = await open('#/edit?core=sha512-rotate&file=sha512/round.inc&line=20');
  await expect.poll(() => page.locator('.cm-activeLineGutter').allTextContents()).toContain('20');
  await expectText(page, /phase schedule/);
});

describe('#/learn', () => {
  const LESSONS = {
    sigma: /Rotations/,
    avr: /The AVR/,
    walk: /walk/,
    keccak: /Keccak/,
    chain: /chain/,
    drbg: /DRBG/,
    fast: /Past the papers/,
  };

  test('lesson', async () => {
    const { follow, has } = await open('#/learn');
    for (const [lesson, name] of Object.entries(LESSONS)) {
      await follow(`#/learn?lesson=${lesson}`);
      await has('heading', name, { level: 1 });
    }
  });

  test('step, cycle, view, set, mode', async () => {
    const learn = await open('#/learn?lesson=walk&step=3&cycle=5000&view=chip&set=4000.2.ab');
    await learn.sees(/3 of \d/);
    await expect.poll(learn.cycle).toSatisfy(isNear(5000));
    await learn.chosen('Chip');
    await learn.sees('r2 = 0xab');
    await learn.follow('#/learn?lesson=walk&step=3&mode=present');
    await learn.page.getByRole('navigation', { name: 'Pages' }).waitFor({ state: 'hidden' });
  });
});
