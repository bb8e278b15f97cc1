/** The pictures of the schedule and of the sigmas against an independent model. */
import { describe, expect, test } from 'vitest';
import { scheduleModel } from '../../web/pictures/sha512/schedule-model.ts';
import { sigmaModel } from '../../web/pictures/sha512/sigma-model.ts';
import { rotr, SIGMAS } from '../firmware/sha512-model.ts';
import { DRAWN_CORES, runOf, shownWord } from './sha512-run.ts';

describe.each(DRAWN_CORES)('$id', ({ id }) => {
  const fast = id.endsWith('-fast');

  test('every round shows the words of the schedule that exist, and no others', () => {
    const { at, rounds, shape, blocks } = runOf(id);
    for (const { span } of rounds) {
      const { words, focus } = scheduleModel(at(span.start), shape);
      const exists = (t) => (fast ? t >= span.round : t < Math.max(16, span.round));
      expect(words.map(shownWord)).toEqual(
        blocks[span.block].rounds.map(({ values }, t) => (exists(t) ? values.w : undefined)),
      );
      expect(focus).toBe(span.round);
    }
  });

  test('every new word shows its four taps and both sigmas', () => {
    const { at, timeline, shape, blocks } = runOf(id);
    const phases = timeline.spans('phase');
    const made = [[], []];
    let unloaded = 0;
    for (const { end, block } of phases.filter(
      ({ phase }) => phase === (fast ? 'sigma0' : 'sigma1'),
    )) {
      const { words, focus: t, making } = scheduleModel(at(end), shape);
      const { rounds } = blocks[block];
      expect(making.taps.map(({ index }) => shownWord(words[index]))).toEqual(
        [16, 15, 7, 2].map((back) => rounds[t - back].values.w),
      );
      expect(shownWord(making.sigma0)).toBe(rounds[t].values.sigma0);
      expect(shownWord(making.sigma1)).toBe(rounds[t].values.sigma1);
      expect(words[t].status).toBe('absent');
      made[block].push(t);
      unloaded += making.taps.filter(({ loaded }) => !loaded).length;
    }
    const all = Array.from({ length: 64 }, (_, index) => 16 + index);
    expect(made.map((words) => words.toSorted((a, b) => a - b))).toEqual([all, all]);
    // Only the first word of each of the fast core's ten chains loads W[t−2].
    expect(unloaded).toBe(fast ? 2 * (64 - 10) : 0);
  });

  test('the steps of a sigma give its terms and its result, and add up to its cycles', () => {
    const { at, timeline, rounds } = runOf(id);
    const spans = [rounds[20], rounds[101]].flatMap(({ span }) => timeline.spans('phase', span));
    if (fast) spans.push(...timeline.spans('phase', timeline.block(1)).slice(0, 12));
    const runs = spans.filter(({ phase }) => phase in SIGMAS);
    expect(new Set(runs.map(({ phase }) => phase)).size).toBe(4);

    for (const { start, end, phase, block, round } of runs) {
      const { name, rows } = sigmaModel(at(end), phase);
      expect(name).toBe(phase);
      expect(sigmaModel(at(start))).toMatchObject({ name, progress: 'under-way' });
      expect(rows.reduce((sum, { cycles }) => sum + cycles, 0)).toBe(end - start);
      const result = shownWord(rows.at(-1));
      if (round >= 0) expect(result).toBe(rounds[80 * block + round].values[phase]);
      if (id.endsWith('-c')) {
        expect(rows.filter(({ kind }) => kind === 'call')).toHaveLength(3);
        continue;
      }

      const x = shownWord(rows[0]);
      expect(result).toBe(SIGMAS[phase](x));
      expect(rows.filter(({ kind }) => kind === 'rename').map(({ cycles }) => cycles)).toEqual([
        0, 0, 0,
      ]);
      for (const row of rows) {
        const [operation, bits] = row.gives?.split(' ') ?? [];
        if (operation)
          expect(shownWord(row)).toBe(
            operation === 'SHR' ? x >> BigInt(bits) : rotr(x, Number(bits)),
          );
        if (row.tracer !== undefined) expect(shownWord(row)).toBe(rotr(x, 64 - row.tracer));
      }
    }
  });
});
