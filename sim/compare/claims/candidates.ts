/** The two tables of SHA-3 candidates. */
import { printedIn } from '../claim.ts';
import type { Claim } from '../claim.ts';
import { FLASH, LONG_RATE, message, perBlockByte, RAM, shareOfRound } from '../measures/costs.ts';
import { BALASCH, BALASCH_PLACE, HEYSE } from '../published.ts';

const heyse = printedIn('heyse', 'Table 2');
const balasch = printedIn('balasch', BALASCH_PLACE);

const SHORT_RATE = perBlockByte(
  message(32),
  'init, update and final for 32 bytes, over the 64 of a block',
);
const ONE_BLOCK = { remark: 'The paper says one block with its padding, and gives no length.' };

const REMARKS: Partial<Record<string, string>> = {
  'shavite3-256': 'The paper has the first-round version, and we the corrected one.',
};

export const HEYSE_CLAIMS: Claim[] = [
  ...HEYSE.flatMap(({ title, algorithm, ...printed }) => {
    const core = `${algorithm}-asm`;
    return [
      heyse(`${title}, long messages`, printed.longCyclesPerByte, core, LONG_RATE, {
        remark: REMARKS[algorithm],
      }),
      heyse(`${title}, a short message`, printed.shortCyclesPerByte, core, SHORT_RATE, ONE_BLOCK),
      heyse(`${title}, code size`, printed.flashBytes, core, FLASH),
      heyse(`${title}, RAM`, printed.ramBytes, core, RAM),
    ];
  }),
  printedIn('heyse', 'Table 1')(
    'BLAKE-32, one G function',
    233,
    'blake32-asm',
    shareOfRound(8, 'An eighth of round 1'),
  ),
];

export const BALASCH_CLAIMS: Claim[] = BALASCH.flatMap(({ title, algorithm, ...printed }) => {
  const core = algorithm === 'keccak256' ? 'keccak256-chain' : `${algorithm}-asm`;
  return [
    ...Object.entries(printed.cycles).map(([bytes, cycles]) =>
      balasch(`${title}, ${bytes} bytes`, cycles, core, message(Number(bytes))),
    ),
    balasch(`${title}, code size`, printed.flashBytes, core, FLASH),
    balasch(`${title}, RAM`, printed.ramBytes, core, RAM, {
      remark: 'Theirs is the sum of data, state and stack.',
    }),
  ];
});
