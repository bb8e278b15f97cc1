/** The groups of algorithms that share a colour, and what the Algorithm filter offers. */
import type { Option } from '../../../../sim/compare/options.ts';
import { isFoldedAway } from '../../../workbench/pickers/shortlist.ts';

type About = Option['about'];

/** A family as charts draw it. choose.module.css has the colours. */
export interface DrawnFamily {
  name: string;
  title: string;
  colour: string;
}

const OTHERS: DrawnFamily = {
  name: 'others',
  title: 'Broken or for study',
  colour: 'var(--muted)',
};

export function familyOf({ family }: About): DrawnFamily {
  return family ? { ...family, colour: `var(--${family.colour})` } : OTHERS;
}

/** In the order first met, with the algorithms that have no family last. */
export function familiesOf(cores: readonly About[]): DrawnFamily[] {
  const families = new Map(cores.map(familyOf).map((family) => [family.name, family]));
  return [...families.values()].sort(
    (left, right) => Number(left === OTHERS) - Number(right === OTHERS),
  );
}

const SPARE_COLOURS = ['amber', 'teal', 'pink', 'olive', 'text'].map((name) => `var(--${name})`);
export const MOST_CURVES = SPARE_COLOURS.length + 1;

/** The first core of each family has the family's colour, and the rest have colours of their own. */
export function curveColours(cores: readonly About[]): string[] {
  const colours = cores.map((core) => familyOf(core).colour);
  let spares = 0;
  return colours.map((colour, index) =>
    colours.indexOf(colour) === index ? colour : SPARE_COLOURS[spares++],
  );
}

export interface Selection {
  /** As in `algorithm=sha512`. */
  name: string;
  title: string;
  includes: (about: About) => boolean;
}

export const ALL: Selection = { name: 'all', title: 'All algorithms', includes: () => true };

export const STANDARDS: Selection = {
  name: 'standards',
  title: 'Current standards',
  includes: (about) => !isFoldedAway(about),
};

/** A family of one algorithm is left out, since `singleAlgorithms` offers it. */
export function groupsOf(cores: readonly About[]): Selection[] {
  const families = familiesOf(cores)
    .map(({ name, title }): Selection => ({
      name,
      title,
      includes: ({ family }) => family?.name === name,
    }))
    .filter(({ includes }) => singleAlgorithms(cores.filter(includes)).length > 1);
  return [STANDARDS, ALL, ...families];
}

export function singleAlgorithms(cores: readonly About[]): Selection[] {
  const titles = new Map(cores.map(({ algorithm, algorithmTitle }) => [algorithm, algorithmTitle]));
  return [...titles].map(([name, title]) => ({
    name,
    title,
    includes: ({ algorithm }) => algorithm === name,
  }));
}
