import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Chip } from '../../sim/chip/chip.ts';
import { DEFAULT_DEVICE } from '../../sim/device/devices.ts';
import { WasmMachine } from '../../wasm-build/machine.ts';
import { randomSource } from '../support/instructions.ts';
import { randomProgram } from './programs.ts';

const PROGRAMS = Number(process.env.PROGRAMS ?? 80);

function stateOf({ pc, cycles, data }, stop) {
  return { stop, pc, cycles, data: Buffer.from(data).toString('hex').match(/.{64}/g) };
}

/** Runs a program on both engines, with limits and goals that fall anywhere. */
function compare(seed, wildness, totals) {
  const { image, data, stackLimit } = randomProgram(seed, wildness);
  const below = randomSource(seed + 1);
  const machines = [
    new Chip(DEFAULT_DEVICE, image),
    new WasmMachine(DEFAULT_DEVICE, image),
  ] as const;
  const [chip, wasm] = machines;
  const restart = () => {
    for (const machine of machines) {
      machine.data.set(data);
      Object.assign(machine, { pc: 0, stackLimit });
    }
  };
  restart();
  for (let run = 0; run < 6; run++) {
    const maxCycles = below([10, 3000, 6000][below(3)]);
    const until = below(4) === 0 ? 2 * below(image.length / 2) : undefined;
    const [expected, actual] = machines.map((each) => stateOf(each, each.run(maxCycles, until)));
    expect(actual).toEqual(expected);
    totals.stops.add(expected.stop.fault?.kind ?? expected.stop.reason);
    if (['fault', 'break'].includes(expected.stop.reason)) {
      data.set(chip.data.subarray(0, 24));
      restart();
    }
  }
  totals.cycles += wasm.cycles;
  totals.referenceCycles += wasm.referenceCycles;
}

test.each([
  ['orderly', 0, ['arrived', 'break', 'cycle-limit', 'stack-overflow']],
  ['unruly', 15, ['bad-address', 'stack-underflow']],
  ['wild', 120, ['bad-address', 'stack-underflow', 'erased-flash']],
])('%s random programs end in the same state on both engines', (_, wildness, stops) => {
  const totals = { cycles: 0, referenceCycles: 0, stops: new Set() };
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => compare(seed, wildness, totals)),
    { numRuns: PROGRAMS },
  );
  // The comparison is worth something only if translated code ran, and ended in many ways.
  expect(totals.cycles).toBeGreaterThan(PROGRAMS * 500);
  expect(totals.referenceCycles / totals.cycles).toBeLessThan(0.5);
  expect([...totals.stops]).toEqual(expect.arrayContaining(stops));
});
