import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { viewAt } from '../../sim/debugger/view.ts';
import { Tape } from '../../web/pages/learn/tape.ts';
import { ChipPicture } from '../../web/pictures/sha512/ChipPicture.tsx';
import { CORES, debugOf, imageOf, read } from '../support/cores.ts';

test('a loaded word reads from left to right in the registers, as it does in SRAM', () => {
  const core = CORES.find(({ id }) => id === 'sha512-walk');
  const files = { image: imageOf(core), debug: debugOf(core) };
  const tape = new Tape(JSON.parse(read('manifest.json')), { core: core.id, text: 'abc' }, files);
  const view = viewAt(tape.recording, tape.phase(tape.round(0), 't2').end);
  const page = renderToStaticMarkup(createElement(ChipPicture, { core, view }));

  const registers = [...page.matchAll(/aria-label="r(\d+) = 0x(\w\w)"/g)];
  expect(new Set(registers.map(([, number]) => number)).size).toBe(32);
  // FIPS 180-4, 5.3.5: the first word of the initial hash value.
  const a = '6a09e667f3bcc908';
  const topRow = registers.slice(0, 8).map(([, , value]) => value);
  expect(topRow.join('')).toBe(a);
  expect(page).toContain(`aria-label="a = ${a}"`);
});
