import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { beforeAll, describe, expect, test } from 'vitest';
import { VERDICTS } from '../../sim/compare/claim.ts';
import { CLAIMS, PAPERS } from '../../sim/compare/claims/index.ts';
import { SLIPS } from '../../sim/compare/claims/slips.ts';
import { RIVALS, SOURCES } from '../../sim/compare/published.ts';
import { positionText } from '../../sim/debugger/position.ts';
import { parseLink } from '../../sim/text/link.ts';
import { coreById, CORES } from '../support/cores.ts';
import { recordingOf } from '../support/recordings.ts';
import { avrhash, PUBLIC } from './run.ts';

test('every claim names a core that exists, and every rival an algorithm that we have', () => {
  const [ids, algorithms] = ['id', 'algorithm'].map((field) => CORES.map((core) => core[field]));
  expect(CLAIMS.map(({ core }) => core).filter((id) => !ids.includes(id))).toEqual([]);
  expect(RIVALS.filter(({ algorithm }) => !algorithms.includes(algorithm))).toEqual([]);
});

test('no two claims have one name', () => {
  expect(new Set(CLAIMS.map(({ source, claim }) => source + claim)).size).toBe(CLAIMS.length);
});

describe('claims', () => {
  let rows;
  const row = (claim) => rows.find((each) => each.claim === claim);
  beforeAll(async () => {
    const { stdout } = await avrhash(['claims', '--csv']);
    rows = Papa.parse(stdout.trimEnd(), {
      header: true,
      dynamicTyping: { published: true, measured: true },
    }).data;
  }, 120_000);

  test('has a whole row for every claim of the four papers', () => {
    expect(PAPERS).toHaveLength(4);
    expect(rows).toEqual(
      CLAIMS.map(({ claim, core, published, source }) => ({
        source: expect.stringContaining(SOURCES[source].name),
        claim,
        core,
        published,
        measured: expect.toSatisfy(Number.isFinite),
        unit: expect.any(String),
        verdict: expect.toBeOneOf([...VERDICTS]),
        counted: expect.stringMatching(/\w/),
        remark: expect.any(String),
        link: expect.stringContaining(`?core=${core}&`),
      })),
    );
  });

  test.each([
    ['SHA-512 block', 58_448, coreById('sha512-walk').blockCycles, 'beaten'],
    ['500 bytes in C', 1_459_632, coreById('sha512-c').cycles500, 'beaten'],
    ['Blocks for 620 bytes', 5, 5, 'reproduced'],
    ['State accesses a round, chain', 5, 5, 'reproduced'],
    ['State accesses a permutation, chain', 120, 120, 'reproduced'],
    ['Lanes that the DRBG shortcut keeps', 20, 14, 'not reached'],
    ['Keccak-256, code size', 868, coreById('keccak256-chain').flashBytes, 'not reached'],
    ['SHA-256, RAM', 143, coreById('sha256-asm').ramBytes, 'not reached'],
  ])('%s: %d published, %d ours, %s', (claim, published, measured, verdict) => {
    expect(row(claim)).toMatchObject({ published, measured, verdict });
  });

  test('works out rates and gains from the cycles', () => {
    const [walk, c, chain] = ['sha512-walk', 'sha512-c', 'sha3-256-chain'].map(coreById);
    expect(row('Assembly against C, a block').measured).toBeCloseTo(
      c.blockCycles / walk.blockCycles,
      1,
    );
    expect(row('Compression rate').measured).toBeCloseTo(walk.blockCycles / 128, 0);
    expect(row('SHA3-256, 500 bytes, gain').measured).toBeCloseTo(
      100 - chain.cycles500 / 5 / 1432,
      0,
    );
    // Each of its instructions takes one cycle and two bytes.
    expect(row('Σ0, size').measured).toBe(2 * row('Σ0, time').measured);
  });

  test('has the DRBG cycles that the firmware build found', () => {
    const { drbgs } = JSON.parse(readFileSync(`${PUBLIC}/firmware/manifest.json`, 'utf8'));
    const { cycles } = drbgs.find(({ core, shortcut }) => core === 'sha3-256-chain' && shortcut);
    for (const bytes of [50, 100, 200])
      expect(row(`DRBG, ${bytes} bytes`).measured).toBe(cycles[bytes]);
  });

  // From FIPS 202, FIPS 180-4 and SP 800-90A, not from the chip.
  test('bears out all seven slips', () => {
    expect(SLIPS).toHaveLength(7);
    const expected = {
      'The lane after S[17]': 1,
      'S[0]’s rotation to the right': 64 - (153 % 64),
      'Lanes unchanged by the counter': 14,
      'Permutations for 200 bytes': 4 + 7 + 1,
      'Permutations for 500 bytes': 4 + 16 + 1,
      'Personalization bits that count': 128,
      'Width of σ1’s mask': 64 - 6,
      'Bytes to copy before round 0': 0,
    };
    for (const [claim, measured] of Object.entries(expected))
      expect(row(claim).measured, claim).toBe(measured);
    expect(row('The lane after S[17]').remark).toContain('0, 4, 14, 17, 1, 19');
    expect(row('Lanes unchanged by the counter').remark).toContain('11 lanes differ, in 12 bytes');
    expect(row('Bytes to copy before round 0').remark).toContain('use 64 bytes');
    expect(row('Cycles saved in a permutation').measured).toBeLessThan(
      row('Cycles saved in a permutation').published / 2,
    );
    expect(row('That ratio, for Skein').measured).toBeCloseTo(7982 / 4788, 1);
    expect(row('That ratio, for PHOTON').measured).toBeLessThan(1.4);
  });

  test('says why a row is not comparable, and what Balasch et al. aimed at', () => {
    expect(rows.filter(({ verdict, remark }) => verdict === 'not comparable' && !remark)).toEqual(
      [],
    );
    const theirs = rows.filter(({ source, remark }) => `${source}${remark}`.includes('Balasch'));
    expect(theirs.length).toBeGreaterThan(36);
    expect(theirs.filter(({ remark }) => !remark.includes(SOURCES.balasch.caveat))).toEqual([]);
  });

  test('links to the moments that show the figures', () => {
    function follow(claim) {
      const { core, text, cycle } = parseLink(row(claim).link).params;
      const { timeline, program } = recordingOf(core, text);
      const span = timeline.spanAt('phase', Number(cycle));
      return {
        cycle: Number(cycle),
        span,
        place: positionText(program, span),
        total: timeline.totalCycles,
      };
    }
    const sigma = follow('Σ1, time');
    expect(sigma).toMatchObject({ place: 'Block 0 › Round 16 › Σ1', cycle: sigma.span.start });
    expect(sigma.span.end - sigma.span.start).toBe(row('Σ1, time').measured);
    expect(follow('The lane after S[17]').place).toMatch(/chain$/);
    const { measured } = row('SHA-256, 100 bytes');
    expect(follow('SHA-256, 100 bytes')).toMatchObject({ cycle: measured, total: measured });
  });
});

test('claims prints each paper and slip for people', async () => {
  const { status, stdout } = await avrhash(['claims']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/\nAssembly against C, a block +section 4 +sha512-walk +4\.98 /);
  for (const { title } of [...SLIPS, ...PAPERS.map(({ source }) => SOURCES[source])])
    expect(stdout).toContain(title);
});
