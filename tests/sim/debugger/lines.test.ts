/** A line of C that calls the compiler's library many times is still one line. */
import { expect, test } from 'vitest';
import { triggerGoal } from '../../../sim/debugger/breakpoints.ts';
import { momentAt } from '../../../sim/debugger/moment.ts';
import { startOf } from '../../../sim/debugger/position.ts';
import { seek } from '../../../sim/debugger/seek.ts';
import { step, stepOver } from '../../../sim/debugger/steps.ts';
import { finish } from '../../../sim/task.ts';
import { recordingOf } from '../../support/recordings.ts';

const recording = recordingOf('sha512-c', 'abc');
const { timeline, lines } = recording;

const sigmaOf = (round) =>
  timeline
    .spans('phase', timeline.spanAt('round', startOf(timeline, 0, round)))
    .find(({ phase }) => phase === 'sigma0');
const sigma = sigmaOf(20);
const index = lines.indexAt(momentAt(recording, sigma.start).pc);
const { path, line } = lines.lines[index];

test('it is begun once a round, and its cycles include the library', () => {
  expect(recording.lineVisits[index]).toBe(64);
  expect(recording.lineCycles[index] / 64).toBeGreaterThan(0.9 * (sigma.end - sigma.start));
});

test('its breakpoint stops once a round', () => {
  const goal = triggerGoal(recording, { kind: 'line', path, line });
  expect(finish(seek(recording, sigma.start, 1, goal))).toBe(sigmaOf(21).start);
});

test.each([step, stepOver])('%o takes it whole, both ways', (move) => {
  const after = finish(move(recording, sigma.start, 1, 'line'));
  expect(lines.lineAt(momentAt(recording, after).pc)).toMatchObject({ path, line: line + 1 });
  expect(finish(move(recording, after, -1, 'line'))).toBe(sigma.start);
});
