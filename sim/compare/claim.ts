/** A published figure, how we measure its like, and the rule that judges the two. */
import { roundedTo } from '../text/numbers.ts';
import type { Lab } from './lab.ts';
import { SOURCES } from './published.ts';
import type { Source, SourceId } from './published.ts';

export const VERDICTS = ['beaten', 'reproduced', 'not reached', 'not comparable'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const TOLERANCE_PERCENT = 2;

export interface Finding {
  value: number;
  /** The site's link to where it can be seen. */
  link: string;
  /** More of what was measured, in a sentence. */
  detail?: string;
}

export interface Measure {
  unit: string;
  /** Which way is better. Without it the figure is a fact, which can be met but not beaten. */
  better?: 'less' | 'more';
  counted: string;
  run: (lab: Lab, core: string) => Promise<Finding>;
}

export interface Claim {
  source: SourceId;
  /** The table or section. */
  place: string;
  claim: string;
  published: number;
  core: string;
  measure: Measure;
  /** What a reader should know of this comparison, whatever its outcome. */
  remark?: string;
  /** Why the two figures are not of the same thing, if they are not. */
  incomparable?: string;
}

/** What `avrhash claims --json` prints for a claim. */
export type ClaimRow = Record<
  'source' | 'claim' | 'core' | 'unit' | 'counted' | 'remark' | 'link',
  string
> & {
  published: number;
  measured: number;
  verdict: Verdict;
};

export function verdictOf({ published, measure, incomparable }: Claim, measured: number): Verdict {
  if (incomparable) return 'not comparable';
  if (100 * Math.abs(measured - published) <= TOLERANCE_PERCENT * published) return 'reproduced';
  return measure.better === (measured < published ? 'less' : 'more') ? 'beaten' : 'not reached';
}

export function rowOf(claim: Claim, { value, link, detail }: Finding): ClaimRow {
  const source: Source = SOURCES[claim.source];
  const measured = roundedTo(value, value < 10 ? 2 : 1);
  return {
    source: `${source.name}, ${claim.place}`,
    claim: claim.claim,
    core: claim.core,
    published: claim.published,
    measured,
    unit: claim.measure.unit,
    verdict: verdictOf(claim, measured),
    counted: claim.measure.counted,
    remark: [claim.incomparable, claim.remark, detail, source.caveat].filter(Boolean).join(' '),
    link,
  };
}

type Extras = Pick<Claim, 'remark' | 'incomparable'>;
type ClaimMaker = (
  claim: string,
  published: number,
  core: string,
  measure: Measure,
  extras?: Extras,
) => Claim;

/** Makes the claims of one table or section, a line each. */
export function printedIn(source: SourceId, place: string): ClaimMaker {
  return (claim, published, core, measure, extras) => {
    return { source, place, claim, published, core, measure, ...extras };
  };
}

const FIGURE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 2 });

/** Ratios such as 4.98 need both of their decimals. */
export function figureText(value: number): string {
  return FIGURE.format(value);
}
