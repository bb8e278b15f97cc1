/** Measures of a SHA-512 core's inner work, read from the instructions that it executes. */
import { replay, replayTo } from '../../debugger/recording.ts';
import { traceSpan } from '../../debugger/trace.ts';
import type { Measure } from '../claim.ts';
import {
  accessesIn,
  phaseSpan,
  regionOf,
  rotatedLeft,
  sampleLink,
  spanOf,
  wordValue,
} from './moments.ts';

/** The first round that computes a schedule word, and so has all four sigma functions. */
const FULL_ROUND = 16;

export function sigmaCycles(phase: string): Measure {
  return {
    unit: 'cycles',
    better: 'less',
    counted: `The function’s phase in round ${FULL_ROUND}`,
    async run(lab, core) {
      const { start, end } = phaseSpan(await lab.recording(core), FULL_ROUND, phase);
      return { value: end - start, link: sampleLink(core, { cycle: start, view: 'sigma' }) };
    },
  };
}

export function sigmaBytes(phase: string): Measure {
  return {
    unit: 'bytes',
    better: 'less',
    counted: 'That phase’s instructions, less library routines',
    async run(lab, core) {
      const recording = await lab.recording(core);
      const { start, end } = phaseSpan(recording, FULL_ROUND, phase);
      const { depth } = replayTo(recording, start);
      const sizes = new Map<number, number>();
      replay(
        recording,
        { start, end },
        {
          after({ frame, byteAddress, instruction }) {
            if (instruction && frame?.depth === depth) sizes.set(byteAddress, instruction.bytes);
          },
        },
      );
      const value = [...sizes.values()].reduce((sum, bytes) => sum + bytes, 0);
      return { value, link: sampleLink(core, { cycle: start, view: 'sigma' }) };
    },
  };
}

/** σ1 is two rotations and a shift. With the rotations taken out of the chip's result, the shift is left. */
export const SIGMA1_SHIFT_BITS: Measure = {
  unit: 'bits',
  counted: 'Bits that the shift in σ1 lets through, over a block’s words',
  async run(lab, core) {
    const recording = await lab.recording(core);
    const { events } = traceSpan(recording, spanOf(recording));
    const valuesOf = (name: string): bigint[] =>
      events
        .filter(({ marker }) => marker.kind === 'value' && marker.name === name)
        .map(({ bytes }) => wordValue(bytes));
    const operands = valuesOf('w').slice(FULL_ROUND - 2);
    const seen = valuesOf('sigma1').reduce((bits, result, index) => {
      const word = operands[index];
      return bits | (result ^ rotatedLeft(word, 64 - 19) ^ rotatedLeft(word, 64 - 61));
    }, 0n);
    const { start } = phaseSpan(recording, FULL_ROUND + 1, 'sigma1');
    return {
      value: seen.toString(2).replaceAll('0', '').length,
      link: sampleLink(core, { cycle: start, view: 'sigma' }),
    };
  },
};

export const LOWER_SET_READ_FIRST: Measure = {
  unit: 'bytes',
  counted: 'Bytes of the second set that a block reads before writing them',
  async run(lab, core) {
    const recording = await lab.recording(core);
    const setBytes = regionOf(recording, 'S').bytes / 2;
    // From round 0 on, so that a copy made before it would not hide the answer.
    const { start } = spanOf(recording, 0);
    const firstIsRead = new Map<number, boolean>();
    for (const { offset, stores } of accessesIn(recording, 'S', { ...spanOf(recording), start })) {
      if (offset < setBytes && !firstIsRead.has(offset)) firstIsRead.set(offset, !stores);
    }
    return {
      value: [...firstIsRead.values()].filter(Boolean).length,
      link: sampleLink(core, { cycle: start }),
      detail: `The rounds use ${firstIsRead.size} bytes of it.`,
    };
  },
};
