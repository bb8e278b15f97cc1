import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startOf } from '../../sim/debugger/position.ts';
import { viewAt } from '../../sim/debugger/view.ts';
import { DEFAULT_DEVICE } from '../../sim/device/devices.ts';
import { attempt } from '../../sim/errors.ts';
import { groupsByRole, pointerReadings } from '../../web/workbench/registers/register-model.ts';
import { parseTrigger, triggerText } from '../../web/workbench/session/breakpoint-text.ts';
import { formatEdits, linkedMoment, parseEdits } from '../../web/workbench/session/debug-link.ts';
import { highlight } from '../../web/workbench/source/highlight.ts';
import { lineRows, unfolded } from '../../web/workbench/source/listing.ts';
import { CORES, debugOf } from '../support/cores.ts';
import { recordingOf } from '../support/recordings.ts';

const recording = recordingOf('sha512-walk', 'abc');
const { timeline } = recording;

describe('the moment in a link', () => {
  test.each([
    [{}, undefined],
    [{ block: '0', round: '19' }, { cycle: startOf(timeline, 0, 19) }],
    [{ round: '3' }, { cycle: startOf(timeline, 0, 3) }],
    [{ cycle: '2' }, { cycle: 0 }],
    [{ cycle: '4', round: '9' }, { cycle: 4 }],
    [
      { round: '80' },
      { cycle: startOf(timeline, 0, 79), problem: expect.stringContaining('no round 80') },
    ],
    [
      { cycle: '99999999' },
      { cycle: timeline.totalCycles, problem: expect.stringContaining('no cycle 99,999,999') },
    ],
    [{ cycle: '-1' }, { cycle: 0, problem: expect.stringContaining('not "-1"') }],
    [{ block: '1e3' }, { cycle: 0, problem: expect.stringContaining('not "1e3"') }],
  ])('%j', (params, expected) => {
    expect(linkedMoment(recording, params)).toEqual(expected);
  });

  test('what-ifs come back from a link, and damage is refused, never misread', () => {
    const edit = fc.record({ cycle: fc.nat(), address: fc.nat(0x10ff), value: fc.nat(255) });
    fc.assert(
      fc.property(fc.array(edit), (edits) => {
        edits.sort((left, right) => left.cycle - right.cycle);
        expect(parseEdits(DEFAULT_DEVICE, formatEdits(edits))).toEqual(edits);
      }),
    );
    expect(parseEdits(DEFAULT_DEVICE, '13412.228.46')).toEqual([
      { cycle: 13412, address: 0x228, value: 0x46 },
    ]);
    for (const text of ['1.1100.00', '1.2.3', '1.2.33_', 'x'])
      expect(() => parseEdits(DEFAULT_DEVICE, text)).toThrow('is damaged');
  });
});

describe('typed breakpoints', () => {
  test.each([
    ['write', 'R16', 'write to r16'],
    ['read', 'r9-r2', 'read of r2–r9'],
    ['access', ' 0x140–0x147 ', 'read or write of 0x0140–0x0147'],
    ['write', 'sreg', 'write to SREG'],
    ['address', '0x1A4', 'address 0x01a4'],
    ['write', 'r32', '"r32" is not a register'],
    ['write', '0x1100', '"0x1100" is not a register'],
    ['address', '0x1a5', '0x1a5 is odd'],
    ['address', '0x20000', '0x20000 is past the end of flash'],
    ['line', 'round.inc:1', 'Line 1 of round.inc makes no code'],
    ['line', 'nothing.S:1', 'This core has no source file "nothing.S"'],
  ])('%s %s', (kind, typed, expected) => {
    const { value, problem } = attempt(() => parseTrigger(recording, kind, typed));
    expect(problem ?? triggerText(DEFAULT_DEVICE, value)).toContain(expected);
  });

  test('labels and regions go by name', () => {
    expect(parseTrigger(recording, 'address', 'block').byteAddress).toBe(
      recording.program.blockEntry,
    );
    expect(parseTrigger(recording, 'write', 'S').addresses).toHaveLength(128);
  });
});

describe('the source panel', () => {
  test('colouring keeps every character of every source', () => {
    const sources = new Map(
      CORES.flatMap((core) => debugOf(core).sources.map(({ path, text }) => [path, text])),
    );
    for (const [path, text] of sources) {
      expect(
        highlight(text, path)
          .map((line) => line.map((token) => token.text).join(''))
          .join('\n'),
      ).toBe(text);
    }
  });

  test('tells labels, instructions, macros, registers and comments apart', () => {
    const kinds = (text) =>
      highlight(text)[0]
        .filter(({ kind }) => kind !== 'plain')
        .map((token) => `${token.kind} ${token.text}`);
    expect(kinds('1:  ldd r2, Y+8 ; add b')).toEqual([
      'label 1:',
      'keyword ldd',
      'register r2',
      'register Y',
      'number 8',
      'comment ; add b',
    ]);
    expect(kinds('    add_word SUM, TERM')).toEqual(['macro add_word']);
  });

  test('a macro unfolds to instructions whose cycles add up to the line’s', () => {
    const rows = lineRows(recording, 'sha512/round.inc');
    const sigma = rows.find(({ tokens }) =>
      tokens.some(({ kind, text }) => kind === 'macro' && text === 'big_sigma0'),
    );
    const instructions = unfolded(recording, [sigma], () => 'whole', 0).slice(1);
    expect(sigma.visits).toBe(80);
    expect(instructions.reduce((sum, { cycles }) => sum + Number(cycles), 0)).toBe(sigma.cycles);

    const page = unfolded(recording, [sigma], () => 'page', instructions[20].byteAddress).slice(1);
    expect(page).toContain(instructions[20]);
    expect(page.reduce((sum, row) => sum + (row.count ?? 1), 0)).toBe(instructions.length);
  });
});

describe('the register panel', () => {
  test('shows each register below the pointers once, whatever the roles', () => {
    for (const { start } of timeline.spans(
      'phase',
      timeline.spanAt('round', startOf(timeline, 0, 23)),
    )) {
      const shown = groupsByRole(viewAt(recording, start).moment.scene.roles).flatMap(
        ({ registers }) => registers,
      );
      expect(shown.filter((register) => register < 26).sort((left, right) => left - right)).toEqual(
        [...Array(26).keys()],
      );
    }
  });

  test('a pointer counts from a word’s first address, whatever its byte order', () => {
    const bigEndian = recordingOf('groestl256-asm', 'abc');
    const view = viewAt(bigEndian, startOf(bigEndian.timeline, 0, 1));
    const { address } = view.moment.scene.states.find(({ marker }) => marker.order === 'big');
    view.moment.data.set([(address + 1) & 0xff, (address + 1) >> 8], 28);
    view.moment.scene.roles = [];
    expect(pointerReadings(view)[1].meaning).toMatch(/\[0\] \+ 1$/);
  });

  test('resolves pointers to names', () => {
    const readings = pointerReadings(viewAt(recording, startOf(timeline, 0, 19)));
    expect(readings.slice(0, 3).map(({ meaning }) => meaning)).toEqual([
      '→ w[19]',
      '→ a',
      '→ k[19], flash',
    ]);
  });
});
