import { shownName } from '../../text/names.ts';
import { printedIn } from '../claim.ts';
import type { Claim } from '../claim.ts';
import {
  BLOCK,
  BLOCK_RATE,
  blocksOf,
  excess,
  FLASH,
  gain,
  message,
  messageRate,
  RAM,
  ratio,
  speedUp,
} from '../measures/costs.ts';
import { sigmaBytes, sigmaCycles } from '../measures/sha512.ts';
import { CHENG, PHOTON, SOURCES } from '../published.ts';

const [WALK, FAST, C] = ['sha512-walk', 'sha512-fast', 'sha512-c'];

/** Table 1: the marker's name, then cycles and bytes in assembly, and in C. */
const SIGMAS = [
  ['big_sigma0', 71, 142, 431, 168],
  ['big_sigma1', 58, 116, 521, 168],
  ['sigma0', 41, 82, 525, 168],
  ['sigma1', 71, 142, 399, 168],
] as const;

const table1 = printedIn('cheng', 'Table 1');
const table2 = printedIn('cheng', 'Table 2');
const inSection = (section: string): typeof table1 => printedIn('cheng', `section ${section}`);
const results = inSection('4');

const WITH_LOADS = { remark: 'Ours includes loading the operand.' };
const ONE_CALL = { remark: 'The paper times its one-call function.' };
const OWN_C = { remark: 'Each side divides by its own C, so quicker C lowers the ratio.' };
const FOR_SPEED = { remark: 'This core spends flash to save cycles.' };
const QUOTED = { remark: `Quoted from Balasch et al. ${SOURCES.balasch.caveat}` };

export const CHENG_CLAIMS: Claim[] = [
  results('SHA-512 block', CHENG.assembly.blockCycles, WALK, BLOCK),
  results('SHA-512 block, fast core', CHENG.assembly.blockCycles, FAST, BLOCK),
  results('SHA-512 block in C', CHENG.c.blockCycles, C, BLOCK),
  results('Compression rate', 457, WALK, BLOCK_RATE),
  results('Compression rate in C', 2276, C, BLOCK_RATE),
  results('Assembly against C, a block', 4.98, WALK, speedUp(BLOCK, C), OWN_C),
  results('500 bytes', CHENG.assembly.cycles[500], WALK, message(500), ONE_CALL),
  results('500 bytes, fast core', CHENG.assembly.cycles[500], FAST, message(500), ONE_CALL),
  results('500 bytes in C', CHENG.c.cycles[500], C, message(500), ONE_CALL),
  results('Blocks for 500 bytes', 5, WALK, blocksOf(500)),
  results('Blocks for 620 bytes', 5, WALK, blocksOf(620)),
  results(
    '620 bytes cost what 500 do',
    1,
    WALK,
    ratio(message(620), message(500), 'Cycles for 620 bytes, over those for 500'),
  ),
  results('620 bytes, rate', 476.7, WALK, messageRate(620), {
    remark: 'The paper prints no figure. This is its time for 500 bytes, over 620.',
  }),
  table2('500 bytes, rate', 591, WALK, messageRate(500)),
  table2('500 bytes in C, rate', 2919, C, messageRate(500)),
  table2('Code size', CHENG.assembly.flashBytes, WALK, FLASH),
  table2('Code size, fast core', CHENG.assembly.flashBytes, FAST, FLASH, FOR_SPEED),
  table2('Code size in C', CHENG.c.flashBytes, C, FLASH),
  inSection('3.4')('RAM for the second set', 64, WALK, excess(RAM, 'sha512-rotate')),
  inSection('3.2')('Gain from unrolling', 15, 'sha512-unrolled', gain(BLOCK, 'sha512-rotate'), {
    incomparable: 'The paper’s figure is for other people’s C, and ours for assembly.',
  }),
  ...SIGMAS.flatMap(([phase, cycles, bytes, cyclesInC, bytesInC]) => [
    table1(`${shownName(phase)}, time`, cycles, WALK, sigmaCycles(phase)),
    table1(`${shownName(phase)}, size`, bytes, WALK, sigmaBytes(phase)),
    table1(`${shownName(phase)} in C, time`, cyclesInC, C, sigmaCycles(phase), WITH_LOADS),
    table1(`${shownName(phase)} in C, size`, bytesInC, C, sigmaBytes(phase), WITH_LOADS),
  ]),
  inSection('3.3')('Assembly against C, σ1', 5.6, WALK, speedUp(sigmaCycles('sigma1'), C)),
  inSection('3.3')('Assembly against C, σ0', 12.8, WALK, speedUp(sigmaCycles('sigma0'), C)),
  table2('Osvik’s SHA-256, compression rate', 335, 'sha256-asm', BLOCK_RATE),
  table2('Osvik’s SHA-256, code size', 2720, 'sha256-asm', FLASH),
  table2('Osvik’s SHA-1, compression rate', 177, 'sha1-asm', BLOCK_RATE),
  table2('Osvik’s SHA-1, code size', 1352, 'sha1-asm', FLASH),
  table2(
    'PHOTON, 500 bytes, rate',
    PHOTON.cyclesPerByte,
    'photon256-asm',
    messageRate(500),
    QUOTED,
  ),
  table2('PHOTON, code size', PHOTON.flashBytes, 'photon256-asm', FLASH, QUOTED),
];
