import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startOf } from '../../../sim/debugger/position.ts';
import { UNITS } from '../../../sim/debugger/steps.ts';
import { accountAt, splitsOf, sumOfEntries } from '../../../sim/profile/account.ts';
import { caveatsOf } from '../../../sim/profile/caveats.ts';
import { rowsBy } from '../../../sim/profile/profile.ts';
import { clockOf, openRace, recordRace, standingAt, stepRace } from '../../../sim/profile/race.ts';
import { sampleProgram } from '../../../sim/profile/samples.ts';
import { finish } from '../../../sim/task.ts';
import { coreById, debugOf, hashOnChip, imageOf, seededBytes } from '../../support/cores.ts';

function raceOf(first, second, message = seededBytes(3)) {
  const entrants = [first, second]
    .map(coreById)
    .map((core) => ({ core, image: imageOf(core), debug: debugOf(core) }));
  return openRace(finish(recordRace(entrants, message)));
}

const cyclesAt = (race, clock) => [0, 1].map((side) => standingAt(race, side, clock).cycle);
const spansAt = (race, clock) =>
  cyclesAt(race, clock).map((cycle, side) =>
    race.lanes[side].recording.timeline.spanAt('phase', cycle),
  );
const roundClock = (race, round) =>
  clockOf(race, 0, startOf(race.lanes[0].recording.timeline, 0, round));

describe.each([
  ['sha512-rotate', 'sha512-walk'],
  ['sha512-walk', 'sha512-fast'],
  ['sha3-256-standard', 'sha3-256-chain'],
  ['sha3-256-chain', 'sha3-256-fast'],
  ['sha3-256-fast', 'sha256-asm'],
])('%s against %s', (first, second) => {
  const message = seededBytes(140);
  const race = raceOf(first, second, message);
  const anyClock = fc.integer({ min: 0, max: race.endClock });

  test('ends with the cycles of hashing, and with the phases of the profile', () => {
    const cycles = cyclesAt(race, race.endClock);
    expect(cycles).toEqual(race.lanes.map(({ core }) => hashOnChip(core, message).cycles));
    const profiles = race.lanes.map(({ recording }) =>
      rowsBy(finish(sampleProgram(recording.program)), 'phase'),
    );
    for (const entry of accountAt(race, cycles)) {
      const [one, other] = profiles.map(
        (rows) =>
          rows.find(({ name }) => name === entry.phase) ?? { cycles: 0, loads: 0, stores: 0 },
      );
      expect(entry).toMatchObject({
        cycles: [one.cycles, other.cycles],
        loads: 2 * (one.loads - other.loads),
        stores: 2 * (one.stores - other.stores),
      });
    }
  });

  test('accounts for the whole difference at any moment', () => {
    const property = fc.property(anyClock, (clock) => {
      const cycles = cyclesAt(race, clock);
      expect(sumOfEntries('', accountAt(race, cycles))).toMatchObject({
        cycles,
        difference: cycles[0] - cycles[1],
      });
    });
    fc.assert(property, { numRuns: 25 });
  });

  test('steps forward and back over the same stops', () => {
    const property = fc.property(anyClock, fc.constantFrom(...UNITS), (clock, unit) => {
      const next = stepRace(race, clock, 1, unit);
      expect(next).toBeGreaterThanOrEqual(Math.min(clock + 1, race.endClock));
      const back = stepRace(race, next, -1, unit);
      expect(back).toBeLessThanOrEqual(Math.min(clock, next - 1));
      expect(stepRace(race, back, 1, unit)).toBe(next);
    });
    fc.assert(property, {
      numRuns: 25,
      examples: [
        [0, 'line'],
        [race.endClock, 'instruction'],
      ],
    });
  });

  test('starts every round that both cores have together', () => {
    const shared = splitsOf(race).filter(({ block, round }) => block < 2 && round < 24);
    expect(shared).toHaveLength(48);
    for (const { block, round, cycles } of shared)
      expect(cycles).toEqual(
        race.lanes.map(({ recording }) => startOf(recording.timeline, block, round)),
      );
  });
});

test('the walk waits while the other core moves its variables', () => {
  const race = raceOf('sha512-rotate', 'sha512-walk');
  const seen = [];
  const end = roundClock(race, 20);
  for (let clock = roundClock(race, 19); clock < end; clock = stepRace(race, clock, 1, 'phase'))
    seen.push(spansAt(race, clock).map(({ phase }) => phase));
  expect(seen).toContainEqual(['big_sigma0', 'big_sigma0']);
  expect(seen).toContainEqual(['move', 'store']);
  expect(standingAt(race, 1, end - 1).waited).toBe(191);
  expect(standingAt(race, 0, end - 1).waited).toBe(0);
});

test('the chain and its baseline meet again at χ', () => {
  const race = raceOf('sha3-256-standard', 'sha3-256-chain');
  const starts = race.locks.map(({ clock }) => spansAt(race, clock)).filter(([a]) => a.round === 3);
  expect(starts.map((spans) => spans.map(({ phase }) => phase).join())).toEqual(
    ['theta_parity', 'theta_d', 'chi', 'iota'].map((phase) => `${phase},${phase}`),
  );
});

test.each([
  ['sha512-rotate', 'sha512-walk', undefined],
  ['sha512-c', 'sha512-walk', undefined],
  ['sha3-256-standard', 'sha3-256-chain', undefined],
  ['sha3-256-chain', 'sha3-256-fast', /^sha3-256-fast marks its rounds later.* θ and ρ π before/],
  ['sha512-fast', 'sha512-walk', /^sha512-fast runs all its schedule, σ1 and σ0 before round 0/],
  ['sha512-walk', 'sha3-256-chain', /1 block of 80 rounds, and SHA3-256 runs 1 block of 24 rounds/],
])('says whether the rounds of %s and %s correspond', (first, second, caveat) => {
  expect(caveatsOf(raceOf(first, second))).toEqual(caveat ? [expect.stringMatching(caveat)] : []);
});

test('refuses a message past its limit', () => {
  expect(() => raceOf('sha1-asm', 'sha1-asm', new Uint8Array(8193))).toThrow(/up to 8 KiB/);
});
