/** Samples added up by one grouping, and two such tables side by side. */
import type { Sample } from './samples.ts';

export const GROUPINGS = ['function', 'phase', 'line', 'kind', 'region'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const GROUPING_TITLES: Record<Grouping, string> = {
  function: 'Function',
  phase: 'Phase',
  line: 'Source line',
  kind: 'Instruction kind',
  region: 'SRAM region',
};

export const MEASURES = ['cycles', 'loads', 'stores'] as const;
export type Measure = (typeof MEASURES)[number];
export type Cost = Record<Measure, number>;

export interface ProfileRow extends Cost {
  name: string;
  /** The debugger's cycle at which it first happens. */
  firstCycle: number;
}

export function amountOf({ kind, cycles, count }: Sample, measure: Measure): number {
  if (measure === 'cycles') return cycles;
  return kind === (measure === 'loads' ? 'load' : 'store') ? count : 0;
}

function addSample(cost: Cost, sample: Sample): void {
  for (const measure of MEASURES) cost[measure] += amountOf(sample, measure);
}

export function totalOf(samples: readonly Sample[]): Cost {
  const total = { cycles: 0, loads: 0, stores: 0 };
  for (const sample of samples) addSample(total, sample);
  return total;
}

/** A function counts its own instructions, without those of the functions that it calls. */
export function nameIn(sample: Sample, grouping: Grouping): string {
  return grouping === 'function' ? sample.stack[sample.stack.length - 1] : sample[grouping];
}

/** The most cycles first. Every sample is in exactly one row. */
export function rowsBy(samples: readonly Sample[], grouping: Grouping): ProfileRow[] {
  const rows = new Map<string, ProfileRow>();
  for (const sample of samples) {
    const name = nameIn(sample, grouping);
    const { firstCycle } = sample;
    const row = rows.get(name) ?? { name, cycles: 0, loads: 0, stores: 0, firstCycle };
    rows.set(name, row);
    addSample(row, sample);
  }
  return [...rows.values()].sort((left, right) => right.cycles - left.cycles);
}

export interface DifferenceRow {
  name: string;
  /** Undefined where a core has no such thing. */
  sides: [ProfileRow | undefined, ProfileRow | undefined];
  /** The first less the second. */
  difference: Cost;
}

/** Rows are matched by name. The largest difference in cycles comes first. */
export function differenceRows(first: ProfileRow[], second: ProfileRow[]): DifferenceRow[] {
  const byName = [first, second].map((rows) => new Map(rows.map((row) => [row.name, row])));
  return [...new Set([...first, ...second].map(({ name }) => name))]
    .map((name): DifferenceRow => {
      const [one, other] = byName.map((rows) => rows.get(name));
      const [cycles, loads, stores] = MEASURES.map(
        (measure) => (one?.[measure] ?? 0) - (other?.[measure] ?? 0),
      );
      return { name, sides: [one, other], difference: { cycles, loads, stores } };
    })
    .sort((left, right) => Math.abs(right.difference.cycles) - Math.abs(left.difference.cycles));
}
