/** The groups of algorithms that share a colour, and what the Algorithm filter offers. */
import type { Option } from '../../../../sim/compare/options.ts';

type About = Option['about'];

export interface Family {
  name: string;
  title: string;
  colour: string;
  pattern: RegExp;
}

/** An algorithm belongs to the first that matches. choose.module.css has the colours. */
export const FAMILIES: Family[] = [
  {
    name: 'sha512-family',
    title: 'SHA-512 family',
    colour: 'var(--blue)',
    pattern: /^sha(384|512)/,
  },
  {
    name: 'keccak-family',
    title: 'Keccak family',
    colour: 'var(--coral)',
    pattern: /^(sha3-|shake|keccak)/,
  },
  { name: 'sha256-family', title: 'SHA-256', colour: 'var(--green)', pattern: /^sha256$/ },
  { name: 'others', title: 'Broken or for study', colour: 'var(--muted)', pattern: /./ },
];

export function familyOf({ algorithm }: About): Family {
  return FAMILIES.find(({ pattern }) => pattern.test(algorithm)) ?? FAMILIES[FAMILIES.length - 1];
}

const SPARE_COLOURS = ['violet', 'teal', 'pink', 'olive', 'text'].map((name) => `var(--${name})`);
export const MOST_CURVES = SPARE_COLOURS.length + 1;

/** The first core of each family has the family's colour, and the rest have colours of their own. */
export function curveColours(cores: readonly About[]): string[] {
  const families = cores.map(familyOf);
  let spares = 0;
  return families.map((family, index) =>
    families.indexOf(family) === index ? family.colour : SPARE_COLOURS[spares++],
  );
}

export interface Selection {
  /** As in `algorithm=sha512`. */
  name: string;
  title: string;
  includes: (about: About) => boolean;
}

export const GROUPS: Selection[] = [
  { name: 'all', title: 'All algorithms', includes: () => true },
  {
    name: 'standards',
    title: 'Current standards',
    includes: ({ standing }) => standing === 'standard',
  },
  ...FAMILIES.slice(0, 2).map((family) => ({
    ...family,
    includes: (about: About) => familyOf(about) === family,
  })),
];

export function singleAlgorithms(cores: readonly About[]): Selection[] {
  const titles = new Map(cores.map(({ algorithm, algorithmTitle }) => [algorithm, algorithmTitle]));
  return [...titles].map(([name, title]) => ({
    name,
    title,
    includes: ({ algorithm }) => algorithm === name,
  }));
}
