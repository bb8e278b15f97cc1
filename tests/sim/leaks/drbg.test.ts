import { expect, test } from 'vitest';
import { drbgProgram, runCalls } from '../../../sim/drbg/program.ts';
import type { Step } from '../../../sim/drbg/steps.ts';
import type { Drbg } from '../../../sim/image/manifest.ts';
import { checkProgram } from '../../../sim/leaks/check.ts';
import { finish } from '../../../sim/task.ts';
import { debugOf, imageOf } from '../../support/cores.ts';
import { DRBGS, generate, instantiate, reseed, UNINSTANTIATE } from '../../support/drbgs.ts';

/** Every string that the host passes is secret, and so are the state's fields at each call. */
function check(drbg: Drbg, steps: Step[], state: [address: number, length: number][]) {
  const files = { drbg, image: imageOf(drbg), debug: debugOf(drbg) };
  const task = checkProgram(drbgProgram(files, runCalls(drbg, steps)), ({ input }) => [
    { address: input?.address ?? 0, length: input?.bytes.length ?? 0 },
    ...state.map(([address, length]) => ({ address, length })),
  ]);
  return finish(task);
}

const vAndC = ({ data, seedBytes }: Drbg): [number, number][] => [
  [data.v, seedBytes],
  [data.c, seedBytes],
];

test.each(DRBGS)('$id is constant-time in its entropy, its other inputs, V and C', (drbg) => {
  const steps = [
    instantiate(),
    generate(2 * drbg.digestBytes + 1),
    reseed(32, 150),
    generate(1, 9),
    UNINSTANTIATE,
  ];
  expect(check(drbg, steps, vAndC(drbg)).findings).toEqual([]);
});

test.each([DRBGS[0], DRBGS.find(({ shortcut }) => shortcut)!])(
  '$id is constant-time through a request in several reads',
  (drbg) => {
    const steps = [instantiate(), generate(drbg.data.bufferBytes + 1)];
    expect(check(drbg, steps, vAndC(drbg)).findings).toEqual([]);
  },
);

test('the reseed counter, which is public, would be caught if it were a secret', () => {
  const [drbg] = DRBGS;
  const report = check(drbg, [instantiate(), generate(1)], [[drbg.data.reseedCounter, 8]]);
  expect(report.verdict).toBe('leaks');
});
