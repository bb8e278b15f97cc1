/** Measures of Hash_DRBG over a core, seeded with 64 bytes as in Kim et al.'s Table 9. */
import type { Chip } from '../../chip/chip.ts';
import { findDrbg } from '../../drbg/choose.ts';
import { formatLink } from '../../text/link.ts';
import { formatRun } from '../../drbg/run-text.ts';
import { runStep } from '../../drbg/run.ts';
import type { Step } from '../../drbg/steps.ts';
import { traceStep } from '../../drbg/trace.ts';
import type { Drbg } from '../../image/manifest.ts';
import { sum } from '../../sum.ts';
import { finish } from '../../task.ts';
import { counted, toHex } from '../../text/numbers.ts';
import type { Measure } from '../claim.ts';
import type { Lab } from '../lab.ts';

export const SEED = {
  kind: 'instantiate',
  entropy: new Uint8Array(32).fill(1),
  nonce: new Uint8Array(16).fill(2),
  personalization: new Uint8Array(16).fill(3),
} satisfies Step;

function request(bytes: number): Step {
  return { kind: 'generate', bytes, additional: new Uint8Array(0) };
}

/** Gives the calls of the block function that the step took. */
function countBlocks(chip: Chip, drbg: Drbg, step: Step): number {
  return sum(finish(traceStep(chip, drbg, step)).hashes.map(({ blocks }) => blocks));
}

/** With the paper's shortcut, where the core has one. Every request starts from one instantiation. */
async function measureRun(
  lab: Lab,
  core: string,
  bytes: number,
): Promise<{ cycles: number; blocks: number; link: string }> {
  const drbg = findDrbg(lab.manifest, core);
  const { chip, seedBlocks, seeded } = await lab.once(drbg.id, async () => {
    const booted = await lab.bootedChip(drbg);
    return { chip: booted, seedBlocks: countBlocks(booted, drbg, SEED), seeded: booted.snapshot() };
  });
  return lab.once(`${drbg.id} ${bytes}`, () => {
    chip.restore(seeded);
    const blocks = seedBlocks + countBlocks(chip, drbg, request(bytes));
    const { cycles } = chip;
    return {
      cycles,
      blocks,
      link: formatLink({
        page: 'debug',
        params: { core, drbg: formatRun([SEED, request(bytes)]), cycle: cycles },
      }),
    };
  });
}

function fromRun(bytes: number, figure: 'cycles' | 'blocks'): Pick<Measure, 'counted' | 'run'> {
  return {
    counted: `Instantiate from 64 bytes, then generate ${bytes}`,
    async run(lab, core) {
      const run = await measureRun(lab, core, bytes);
      const shown = counted(run[figure], figure === 'cycles' ? 'cycle' : 'block');
      return { value: run[figure], link: run.link, shown };
    },
  };
}

export function drbgCycles(bytes: number): Measure {
  return { unit: 'cycles', better: 'less', ...fromRun(bytes, 'cycles') };
}

export function drbgPermutations(bytes: number): Measure {
  return { unit: 'permutations', ...fromRun(bytes, 'blocks') };
}

export const PERSONALIZATION_BITS: Measure = {
  unit: 'bits',
  counted: 'The length of a string whose last bit changes the output',
  async run(lab, core) {
    const drbg = findDrbg(lab.manifest, core);
    const chip = await lab.bootedChip(drbg);
    const string = SEED.personalization;
    const flipped = string.with(-1, string[string.length - 1] ^ 1);
    const [first, second] = [string, flipped].map((personalization) => {
      runStep(chip, drbg, { ...SEED, personalization });
      return toHex(runStep(chip, drbg, request(4)).output);
    });
    return {
      value: first === second ? 0 : 8 * string.length,
      link: formatLink({ page: 'drbg', params: { core, drbg: formatRun([SEED, request(4)]) } }),
      shown: first,
      detail: `Flipping it turns the output ${first} into ${second}.`,
    };
  },
};
