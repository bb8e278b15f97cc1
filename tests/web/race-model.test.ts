import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accountAt, sumOfEntries } from '../../sim/profile/account.ts';
import { openRace, recordRace } from '../../sim/profile/race.ts';
import { finish } from '../../sim/task.ts';
import { linkedClock } from '../../web/pages/compare/race/race-link.ts';
import { lapAt, leadingEntries, raceModel } from '../../web/pages/compare/race/race-model.ts';
import { coreById, debugOf, imageOf, seededBytes } from '../support/cores.ts';

function courseOf(...ids) {
  const entrants = ids
    .map(coreById)
    .map((core) => ({ core, image: imageOf(core), debug: debugOf(core) }));
  return raceModel(
    openRace(structuredClone(finish(recordRace(entrants, seededBytes(140))))),
    entrants,
    {},
  );
}

test.each([
  ['sha512-rotate', 'sha512-walk'],
  ['sha3-256-chain', 'sha3-256-fast'],
  ['sha256-asm', 'sha3-256-fast'],
])('the strips of %s and %s cover the present lap without gaps', (...ids) => {
  const { race } = courseOf(...ids);
  const property = fc.property(fc.integer({ min: 0, max: race.endClock }), (clock) => {
    const { start, end, pieces } = lapAt(race, clock);
    expect(start).toBeLessThanOrEqual(clock);
    expect(end).toBeGreaterThanOrEqual(Math.min(clock + 1, race.endClock));
    for (const strip of pieces) {
      expect([...strip.map((piece) => piece.start), end]).toEqual([
        start,
        ...strip.map((piece) => piece.end),
      ]);
      expect(strip.filter((piece) => piece.end <= piece.start)).toEqual([]);
    }
  });
  fc.assert(property, { examples: [[0], [race.endClock]] });
});

test('the leading phases and the rest sum to the whole difference', () => {
  const model = courseOf('sha3-256-chain', 'sha3-256-fast');
  const { leading, rest } = leadingEntries(model, accountAt(model.race, model.totals), 3);
  expect(leading).toHaveLength(3);
  expect(leading[0].phase).toBe('chain');
  expect(sumOfEntries('', [...leading, rest]).difference).toBe(model.totals[0] - model.totals[1]);
});

test('a link may name a round that only one core has, and hears of one that neither has', () => {
  const { race } = courseOf('sha3-256-fast', 'sha256-asm');
  const { clock, problem } = linkedClock(race, { round: '40' });
  expect(problem).toBeUndefined();
  expect(lapAt(race, clock).pieces[0]).toEqual([{ start: clock, end: expect.any(Number) }]);
  expect(linkedClock(race, { round: '64' }).problem).toMatch(/no round 64/);
  expect(linkedClock(race, { clock: '-1' }).problem).toMatch(/whole number/);
  expect(linkedClock(race, { clock: '999999999' })).toMatchObject({ clock: race.endClock });
});
