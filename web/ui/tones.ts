/** One colour means one thing: a phase, the value it computes and that value's memory share it. */

const COLOURS = [
  'blue',
  'green',
  'pink',
  'violet',
  'teal',
  'coral',
  'sky',
  'lime',
  'orchid',
] as const;

export const TONES = [...COLOURS, 'grey'] as const;

/** Set as `data-tone`, it gives the CSS variables `--fill`, `--soft` and `--ink`. */
export type Tone = (typeof TONES)[number];

const NAMES: Record<Tone, string> = {
  violet: 'schedule w iota round_constants k round_constant RC held_for_iota',
  orchid: 'sigma0 sigma1 rho_pi',
  blue: 'big_sigma0 theta_parity C parity',
  sky: 'big_sigma1 theta_d D effect',
  green: 'maj chi row_bytes row_byte chi_terms',
  pink: 'ch theta',
  teal: 't1 add_state state lane even_lanes odd_lanes load picked_up',
  lime: 't2 absorb buffer host_buffer pad block',
  coral: 'store new_a new_e S chain carried',
  grey: 'move sync call init setup finish output squeeze context stack enter leave unused',
};

const KNOWN = new Map(
  Object.entries(NAMES).flatMap(([tone, names]) =>
    names.split(' ').map((name) => [name, tone as Tone]),
  ),
);

/** The tone of a marker's name. `siblings` are the names shown beside it, to keep their tones apart. */
export function toneOf(name: string, siblings: readonly string[] = []): Tone {
  const known = KNOWN.get(name);
  if (known) return known;
  const rank = siblings.filter((sibling) => !KNOWN.has(sibling)).indexOf(name);
  if (rank < 0) return 'grey';
  const taken = new Set(siblings.map((sibling) => KNOWN.get(sibling)));
  const free = COLOURS.filter((colour) => !taken.has(colour));
  const palette = [...free, ...COLOURS.filter((colour) => taken.has(colour))];
  return palette[rank % palette.length];
}
