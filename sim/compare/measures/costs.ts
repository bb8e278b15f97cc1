/** Measures that suit any core: its time, its size, and these against something else. */
import type { Bench } from '../../core/bench.ts';
import { messageProgram } from '../../core/hash-calls.ts';
import { Runner } from '../../run/runner.ts';
import { finish } from '../../task.ts';
import { grouped } from '../../text/numbers.ts';
import type { Measure } from '../claim.ts';
import type { Lab } from '../lab.ts';
import { messageEndLink, sampleLink, spanOf } from './moments.ts';

const PER_BYTE = 'cycles/byte';

function fromBench(unit: string, counted: string, read: (bench: Bench) => number): Measure {
  return {
    unit,
    counted,
    better: 'less',
    run: async (lab, core) => ({
      value: read(await lab.bench(core)),
      link: sampleLink(core, { block: 0 }),
    }),
  };
}

export const BLOCK = fromBench(
  'cycles',
  'One block, from CALL through RET',
  (bench) => bench.blockCycles,
);
export const FLASH = fromBench(
  'bytes',
  'Flash: every function and table',
  (bench) => bench.flashBytes,
);
export const RAM = fromBench(
  'bytes',
  'Context, static data and peak stack',
  (bench) => bench.ramBytes,
);
export const LONG_RATE = fromBench(
  PER_BYTE,
  'What further whole blocks add',
  (bench) => bench.longCyclesPerByte,
);

/** Another measure, with its value worked into a different figure. */
export function derived(
  base: Measure,
  changes: Partial<Omit<Measure, 'run'>>,
  convert: (value: number, lab: Lab, core: string) => number | Promise<number>,
): Measure {
  return {
    ...base,
    ...changes,
    async run(lab, core) {
      const finding = await base.run(lab, core);
      return { ...finding, value: await convert(finding.value, lab, core) };
    },
  };
}

export function perBlockByte(base: Measure, counted: string): Measure {
  return derived(
    base,
    { unit: PER_BYTE, counted },
    (cycles, lab, core) => cycles / lab.core(core).blockBytes,
  );
}

export const BLOCK_RATE = perBlockByte(BLOCK, 'One block, over its bytes; no padding');

export function message(bytes: number): Measure {
  return {
    unit: 'cycles',
    better: 'less',
    counted: 'init, update and final',
    async run(lab, core) {
      const value = await lab.cycles(core, bytes);
      return { value, link: messageEndLink(core, bytes, value) };
    },
  };
}

export function messageRate(bytes: number): Measure {
  const counted = `init, update and final, over ${bytes} bytes`;
  return derived(message(bytes), { unit: PER_BYTE, counted }, (cycles) => cycles / bytes);
}

export function blocksOf(bytes: number): Measure {
  const changes = { unit: 'blocks', better: undefined, counted: 'Calls of the block function' };
  return derived(message(bytes), changes, async (_, lab, id) => {
    const core = lab.core(id);
    const image = await lab.image(core);
    const runner = new Runner(messageProgram({ core, image }, new Uint8Array(bytes)));
    finish(runner.runToEnd([]));
    return runner.scene.blocksBegun;
  });
}

export function shareOfRound(parts: number, counted: string): Measure {
  return {
    unit: 'cycles',
    better: 'less',
    counted,
    async run(lab, core) {
      const { start, end } = spanOf(await lab.recording(core), 1);
      return { value: (end - start) / parts, link: sampleLink(core, { cycle: start }) };
    },
  };
}

/** A core of ours, measured in the same way, or a published figure. */
type Baseline = string | number;

function against(
  base: Measure,
  baseline: Baseline,
  changes: Partial<Omit<Measure, 'run'>>,
  compare: (ours: number, theirs: number) => number,
): Measure {
  return {
    ...base,
    ...changes,
    async run(lab, core) {
      const { value, link } = await base.run(lab, core);
      const other = typeof baseline === 'number' ? baseline : (await base.run(lab, baseline)).value;
      const detail = `${grouped(value)} against ${grouped(other)} ${base.unit}.`;
      return { value: compare(value, other), link, detail };
    },
  };
}

function named(baseline: Baseline): string {
  return typeof baseline === 'number' ? 'the published baseline' : baseline;
}

export function speedUp(base: Measure, baseline: Baseline): Measure {
  const counted = `The time of ${named(baseline)}, over this core’s`;
  return against(
    base,
    baseline,
    { unit: '×', better: 'more', counted },
    (ours, theirs) => theirs / ours,
  );
}

export function gain(base: Measure, baseline: Baseline): Measure {
  const counted = `Time saved, as a share of ${named(baseline)}`;
  return against(
    base,
    baseline,
    { unit: '%', better: 'more', counted },
    (ours, theirs) => 100 * (1 - ours / theirs),
  );
}

export function saving(base: Measure, baseline: Baseline): Measure {
  const counted = `What it saves on ${named(baseline)}`;
  return against(base, baseline, { better: 'more', counted }, (ours, theirs) => theirs - ours);
}

export function excess(base: Measure, baseline: Baseline): Measure {
  const counted = `What it takes beyond ${named(baseline)}`;
  return against(base, baseline, { better: 'less', counted }, (ours, theirs) => ours - theirs);
}

/** One measure of a core over another of the same core. */
export function ratio(over: Measure, under: Measure, counted: string): Measure {
  return derived(over, { unit: '×', better: undefined, counted }, async (value, lab, core) => {
    return value / (await under.run(lab, core)).value;
  });
}
