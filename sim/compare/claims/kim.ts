import { printedIn } from '../claim.ts';
import type { Claim } from '../claim.ts';
import { gain, messageRate } from '../measures/costs.ts';
import { drbgCycles } from '../measures/drbg.ts';
import { EQUAL_LANES, passes } from '../measures/keccak.ts';
import { KIM_RATES, SOURCES } from '../published.ts';

const [CHAIN, FAST, STANDARD] = ['sha3-256-chain', 'sha3-256-fast', 'sha3-256-standard'];

/** Table 8, in cycles a byte: the chain, its gain in per cent, its baseline, and Otte et al.'s C. */
const RATES = [
  { bytes: 50, chain: KIM_RATES[50], percent: 25.6, balasch: 3560, otte: 12_854 },
  { bytes: 100, chain: KIM_RATES[100], percent: 26.1, balasch: 1795, otte: 6427 },
  { bytes: 500, chain: KIM_RATES[500], percent: 25.5, balasch: 1432, otte: 5142 },
];

/** Table 9, in cycles. Its last column is headed 500 bytes and fits 200: see slips.ts. */
const DRBG = [
  { bytes: 50, chain: 917_600, percent: 26.5, balasch: 1_248_100, sha256: 247_100 },
  { bytes: 100, chain: 1_182_200, percent: 26.3, balasch: 1_604_100, sha256: 317_100 },
  { bytes: 200, chain: 1_579_100, percent: 26.1, balasch: 2_138_100, sha256: 422_100 },
];

const table6 = printedIn('kim', 'Table 6');
const table8 = printedIn('kim', 'Table 8');
const table9 = printedIn('kim', 'Table 9');
const section = printedIn('kim', 'section 4.1');

const BASELINE = `The baseline is Balasch et al.’s code. ${SOURCES.balasch.caveat}`;
const SKIPS_A_LANE = { remark: 'Our ρ and π skip lane (0,0), which they would not change.' };

function drbgClaims({ bytes, chain, percent, balasch, sha256 }: (typeof DRBG)[number]): Claim[] {
  const name = `DRBG, ${bytes} bytes`;
  const cycles = drbgCycles(bytes);
  const column = bytes === 200 ? ['Printed under 500 bytes, but it fits 200.'] : [];
  const saying = (...remarks: string[]): { remark: string } => ({
    remark: [...column, ...remarks].join(' '),
  });
  return [
    table9(name, chain, CHAIN, cycles, saying('With the shortcut.')),
    table9(`${name}, fast core`, chain, FAST, cycles, saying()),
    table9(`${name}, gain`, percent, CHAIN, gain(cycles, balasch), saying(BASELINE)),
    table9(`${name}, baseline SHA-3`, balasch, STANDARD, cycles, saying(BASELINE)),
    table9(`${name}, baseline SHA-256`, sha256, 'sha256-asm', cycles, saying(BASELINE)),
  ];
}

export const KIM_CLAIMS: Claim[] = [
  table6('State accesses a round, standard', 7, STANDARD, passes('round'), SKIPS_A_LANE),
  table6('State accesses a round, chain', 5, CHAIN, passes('round')),
  section(
    'State accesses a permutation, standard',
    168,
    STANDARD,
    passes('permutation'),
    SKIPS_A_LANE,
  ),
  section('State accesses a permutation, chain', 120, CHAIN, passes('permutation')),
  ...RATES.flatMap(({ bytes, chain, percent, balasch, otte }) => [
    table8(`SHA3-256, ${bytes} bytes`, chain, CHAIN, messageRate(bytes)),
    table8(`SHA3-256, ${bytes} bytes, fast core`, chain, FAST, messageRate(bytes)),
    table8(`SHA3-256, ${bytes} bytes, gain`, percent, CHAIN, gain(messageRate(bytes), balasch), {
      remark: BASELINE,
    }),
    table8(`SHA3-256, ${bytes} bytes, Otte et al.’s C`, otte, 'sha3-256-c', messageRate(bytes)),
  ]),
  table8('Gain from the chain alone, 100 bytes', 26.1, CHAIN, gain(messageRate(100), STANDARD), {
    incomparable: 'The paper compares two programs; our two differ in nothing but the chain.',
  }),
  printedIn('kim', 'section 5')('Lanes that the DRBG shortcut keeps', 20, CHAIN, EQUAL_LANES),
  ...DRBG.flatMap(drbgClaims),
  table9('DRBG, 500 bytes, as headed', DRBG[2].chain, CHAIN, drbgCycles(500), {
    incomparable: 'The printed figure has too few permutations for 500 bytes.',
  }),
];
