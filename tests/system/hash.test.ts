import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { grouped } from '../../sim/text/numbers.ts';
import { chipTime } from '../../sim/text/time.ts';
import { coreById, hashOnChip } from '../support/cores.ts';
import { ACCEPTED_FORMS, REFUSED_HEX, sha512Hex } from '../support/message-forms.ts';
import { referenceHex } from '../support/references.ts';
import {
  button,
  clipboard,
  digestOf,
  expectDigest,
  expectText,
  hexIn,
  messageBox,
  region,
} from './hash-page.ts';
import { useSite } from './site.ts';

const site = useSite();
const WALK = coreById('sha512-walk');
const ABC = sha512Hex('abc');
const MIB = 2 ** 20;

describe('the landing page', () => {
  test('shows the digest of "abc", its cost and its padded block', async () => {
    const page = await site.open('');
    await expectDigest(page, ABC);
    await expectText(page, 'not the authors’ code');
    await expectText(page, /Host cross-check: .* agrees/);
    const { cycles } = hashOnChip(WALK, Buffer.from('abc'));
    expect(await region(page, 'Cost').locator('dd').allTextContents()).toEqual([
      grouped(cycles),
      grouped(Math.round(cycles / 3)),
      chipTime(cycles, 16),
      grouped(WALK.blockCycles),
      `${grouped(WALK.flashBytes)} B`,
      `${grouped(WALK.ramBytes)} B`,
    ]);
    expect(await hexIn(page, 'Bytes of block 0')).toBe(`61626380${'00'.repeat(123)}18`);
    await button(page, 'Copy digest').click();
    expect(await clipboard(page)).toBe(ABC);

    await page.getByLabel('Clock').fill('7,3728');
    await page.reload();
    await expectText(page, `Time at 7.3728 MHz${chipTime(cycles, 7.3728)}`);
  });

  test('needs at most 200 KB of gzipped JavaScript, its worker included, and no other origin', async () => {
    const asked = new Set<string>();
    // The two methods come after the digest. Left unanswered, they show that it does without them.
    const later = /\/Methods-[^/]*\.js$/;
    const page = await site.open('', {}, (blank) => {
      blank.context().on('request', (request) => asked.add(request.url()));
      return blank.route(later, () => undefined);
    });
    await expectText(page, 'Step through block 0');
    expect([...asked].filter((url) => !url.startsWith(site.address))).toEqual([]);
    const scripts = [...asked].filter((url) => url.endsWith('.js') && !later.test(url));
    expect(scripts).toContain(page.workers()[0].url());
    let bytes = 0;
    for (const url of scripts) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
    expect(bytes).toBeLessThanOrEqual(200_000);
  });

  test.each([390, 700, 900])('does not scroll sideways at %i px', async (width) => {
    const fragment = `#/hash?core=shake128-chain&length=300&text=${'a'.repeat(2000)}%0A`;
    const page = await site.open(fragment, { viewport: { width, height: 800 } });
    await expectText(page, 'Step through block 0');
    const widths = await page
      .locator('html, main')
      .evaluateAll((all) => all.map((one) => one.scrollWidth));
    expect(Math.max(...widths)).toBeLessThanOrEqual(width);
  });
});

describe('messages', () => {
  test('every form gives its bytes and digest, and comes back through a copied link', async () => {
    const page = await site.open('');
    const other = await site.open('');
    for (const [format, typed, bytes] of ACCEPTED_FORMS) {
      const digest = sha512Hex(Buffer.from(bytes, 'hex'));
      await page.getByRole('radio', { name: format === 'text' ? 'Text' : 'Hex' }).click();
      await messageBox(page).fill(typed);
      await expectDigest(page, digest);
      if (bytes === '') await expectText(page, 'the empty message');
      else expect(await hexIn(page, 'Bytes hashed')).toBe(bytes);

      await region(page, 'Result').getByRole('button').first().click();
      await other.goto(await clipboard(page));
      await expect.poll(() => messageBox(other).inputValue()).toBe(typed);
      await expectDigest(other, digest);
    }
  });

  test('bad hex is refused and kept, and no digest stays on show', async () => {
    const page = await site.open('#/hash?hex=00');
    await expectDigest(page, sha512Hex('\0'));
    for (const [typed, cause] of REFUSED_HEX) {
      await messageBox(page).fill(typed);
      expect(await page.getByRole('alert').textContent()).toContain(cause);
      expect(await messageBox(page).inputValue()).toBe(typed);
      expect(await digestOf(page).count()).toBe(0);
    }
  });

  test('a lone surrogate gets a message', async () => {
    const page = await site.open('');
    await messageBox(page).focus();
    await page.evaluate(() =>
      document.execCommand('insertText', false, String.fromCharCode(0xd83d)),
    );
    await expectText(page, 'lone surrogate, U+D83D');
  });

  test('a trailing line break is pointed out, and can be LF, CRLF or removed', async () => {
    const page = await site.open('#/hash?text=A%0A');
    await expectText(page, 'ends with a line break');
    await page.getByRole('radio', { name: 'CRLF' }).click();
    await expectDigest(page, sha512Hex('A\r\n'));
    await button(page, 'Remove').click();
    await expectDigest(page, sha512Hex('A'));
  });

  test('1 MiB is hashed and can be paged to its end; a byte more is refused and kept', async () => {
    const page = await site.open('');
    const text = `${'abcdefg '.repeat(MIB / 8 - 1)}the end.`;
    await messageBox(page).fill(text);
    await expectDigest(page, sha512Hex(text));
    await expectText(page, /too long for a link.*ran on wasm.*too long to step through/);
    await button(page, 'Last bytes').click();
    expect(await hexIn(page, 'Bytes hashed')).toBe(Buffer.from(text.slice(-16)).toString('hex'));

    await messageBox(page).fill(`${text}!`);
    await expectText(page, 'limited to 1 MiB');
    expect((await messageBox(page).inputValue()).length).toBe(MIB + 1);
  });

  test('an expected digest is compared in any form', async () => {
    const page = await site.open('');
    for (const [expected, verdict] of [
      [ABC.toUpperCase().replace(/.{8}/g, '$& '), 'Matches'],
      [sha512Hex('abd'), 'Differs'],
      [`${ABC}  abc.txt\n`, 'Matches'],
      [ABC.slice(0, 64), 'has 32 bytes'],
    ]) {
      await page.getByLabel('Expected digest').fill(expected);
      await expectText(page, verdict);
    }
  });
});

describe('cores', () => {
  test('SHA3-256 and Keccak-256 are named apart, and the page says why they differ', async () => {
    const page = await site.open('#/hash?core=SHA3-256-Chain&text=a');
    await expectText(page, /digests differ.*SHA3-256 digest.*80084bf2/);
    await page.getByRole('button', { name: /^Core:/ }).click();
    await page.getByRole('option', { name: /Keccak-256/ }).click();
    await page.getByRole('option', { name: /keccak256-chain/ }).click();
    await expectText(page, /digests differ.*Keccak-256 digest.*3ac22516/);
  });

  test('SHAKE takes a length, squeezes in further blocks, and has a limit', async () => {
    const core = coreById('shake128-fast');
    const page = await site.open(`#/hash?core=${core.id}&text=a&length=200`);
    await expectDigest(page, referenceHex(core, Buffer.from('a'), 200));
    await expectText(page, /block 1.*No input/);

    await page.getByLabel('Output length').fill(`${MIB}`);
    await expectText(page, 'agrees with the chip');
    await button(page, 'Copy digest').click();
    expect(sha512Hex(await clipboard(page))).toBe(
      sha512Hex(referenceHex(core, Buffer.from('a'), MIB)),
    );
    await page.getByLabel('Output length').fill(`${MIB + 1}`);
    await expectText(page, 'Output is limited to 1 MiB');
  });

  test('each block opens the debugger there', async () => {
    const text = 'a'.repeat(1400);
    const page = await site.open(`#/hash?core=sha512-fast&text=${text}`);
    await button(page, 'Last blocks').click();
    await page.getByRole('link', { name: 'Step through block 11' }).click();
    expect(page.url()).toContain(`#/debug?core=sha512-fast&text=${text}&`);
    await expectText(page, 'Block 11');
  });

  test.each([
    ['#/hash?core=sha512-wlak', 'The nearest is sha512-walk', 'abc'],
    ['#/hash?text=100%', 'The link is damaged', '100%'],
    ['#/hash?engine=<i>fast</i>', 'There is no engine "<i>fast</i>"', 'abc'],
    ['#/nowhere?text=a', 'There is no page "nowhere"', 'a'],
  ])('%s gets a message and a usable screen', async (fragment, message, text) => {
    const page = await site.open(fragment);
    await expectText(page, message);
    await expectDigest(page, sha512Hex(text));
  });
});
