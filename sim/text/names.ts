/** Marker names are identifiers; people see them as the standards print them. */

const SYMBOLS: Partial<Record<string, string>> = {
  theta: 'θ',
  rho: 'ρ',
  pi: 'π',
  chi: 'χ',
  iota: 'ι',
  ch: 'Ch',
  maj: 'Maj',
};

/** Such as `TIMER0_OVF`, which stays as in the datasheet. */
export function isInterruptName(name: string): boolean {
  return /^[A-Z][A-Z\d]+_[A-Z]+$/.test(name);
}

function spelled(name: string): string {
  if (isInterruptName(name)) return name;
  return name
    .replace(/big_sigma(\d)/g, 'Σ$1')
    .replace(/sigma(\d)/g, 'σ$1')
    .replace(/^theta_d$/, 'theta_D')
    .split('_')
    .map((word) => SYMBOLS[word] ?? word)
    .join(' ');
}

/** Panels ask for the same few names hundreds of times a step. */
const spellings = new Map<string, string>();

/** `big_sigma0` is Σ0, `theta_parity` is θ parity, `new_a` is new a. */
export function shownName(name: string): string {
  const known = spellings.get(name);
  if (known !== undefined) return known;
  const spelling = spelled(name);
  spellings.set(name, spelling);
  return spelling;
}

const KECCAK_LANES = 25;

/** Word `index` of an array of `count`: `a`, `w[3]`, or `lane (1,3)` in Keccak's 5×5. */
export function wordName(name: string, index: number, count: number): string {
  if (count === 1) return shownName(name);
  if (count === KECCAK_LANES) return `${shownName(name)} (${index % 5},${Math.floor(index / 5)})`;
  return `${shownName(name)}[${index}]`;
}
