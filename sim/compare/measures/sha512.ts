/** Measures of a SHA-512 core's inner work, read from the instructions that it executes. */
import { codeBytesOf } from '../../debugger/span-costs.ts';
import { traceSpan } from '../../debugger/trace.ts';
import { counted } from '../../text/numbers.ts';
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

/** The first round that computes a schedule word. */
const FIRST_SCHEDULED = 16;
/** It has all four sigma functions, and is late enough for none to work on the padding's zeros. */
export const FULL_ROUND = 40;

export function sigmaCycles(phase: string): Measure {
  return {
    unit: 'cycles',
    better: 'less',
    counted: `The function’s phase in round ${FULL_ROUND}`,
    async run(lab, core) {
      const { start, end } = phaseSpan(await lab.recording(core), FULL_ROUND, phase);
      return {
        value: end - start,
        link: sampleLink(core, { cycle: start, view: 'sigma' }),
        shown: `Of its ${counted(end - start, 'cycle')}`,
      };
    },
  };
}

export function sigmaBytes(phase: string): Measure {
  return {
    unit: 'bytes',
    of: 'code',
    better: 'less',
    counted: 'That phase’s instructions, less library routines',
    async run(lab, core) {
      const recording = await lab.recording(core);
      const { start, end } = phaseSpan(recording, FULL_ROUND, phase);
      const value = codeBytesOf(recording, { start, end });
      const shown = `${counted(value, 'byte')} of code`;
      return { value, link: sampleLink(core, { cycle: start, view: 'sigma' }), shown };
    },
  };
}

/** The constant in Cheng et al.'s rewritten σ1, which is XORed where the shift needs a mask. */
const PRINTED_CONSTANT = 0x03ffffffn;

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
    const operands = valuesOf('w').slice(FIRST_SCHEDULED - 2);
    const shifts = valuesOf('sigma1').map((result, index) => {
      const word = operands[index];
      const shifted = result ^ rotatedLeft(word, 64 - 19) ^ rotatedLeft(word, 64 - 61);
      return { shifted, rotated: rotatedLeft(word, 64 - 6) };
    });
    const mask = shifts.reduce((bits, { shifted }) => bits | shifted, 0n);
    const agreeing = (shift: (rotated: bigint) => bigint): number =>
      shifts.filter(({ shifted, rotated }) => shift(rotated) === shifted).length;
    const value = mask.toString(2).replaceAll('0', '').length;
    const { start } = phaseSpan(recording, FULL_ROUND, 'sigma1');
    return {
      value,
      link: sampleLink(core, { cycle: start, view: 'sigma' }),
      shown: `clear the top ${counted(64 - value, 'bit')}`,
      detail: `The printed formula gives the chip’s σ1 for ${agreeing((word) => word ^ PRINTED_CONSTANT)} of ${shifts.length} words, and with this mask for ${agreeing((word) => word & mask)}.`,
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
    const value = [...firstIsRead.values()].filter(Boolean).length;
    return {
      value,
      link: sampleLink(core, { cycle: start }),
      shown: `holds ${counted(value, 'byte')} as yet`,
      detail: `The rounds use ${firstIsRead.size} bytes of it.`,
    };
  },
};
