import type { CatalogueAlgorithm, CatalogueEntry } from '../tools/catalogue-entry.ts';

const GROESTL256: CatalogueAlgorithm = {
  algorithm: 'groestl256',
  algorithmTitle: 'Grøstl-256',
  specification: 'Grøstl, as tweaked for the SHA-3 final round',
  standing: 'study',
  padding: { leastBytes: 9, lengthBytes: 8 },
  remark: 'A SHA-3 finalist, for study only.',
  knownAnswer: {
    text: 'abc',
    digest: 'f3c1bb19c048801326a7efbcf16e3d7887446249829c379e1840d1a3a1e7d4d2',
  },
};

const GROESTL0_256: CatalogueAlgorithm = {
  algorithm: 'groestl0-256',
  algorithmTitle: 'Grøstl-0-256',
  specification: 'Grøstl-0, the untweaked version of SHA-3 rounds 1 and 2',
  standing: 'study',
  padding: { leastBytes: 9, lengthBytes: 8 },
  remark: 'A competition entry, for study only. Its digests differ from Grøstl-256’s.',
  knownAnswer: {
    text: 'abc',
    digest: '90f0b04123a30b8b1cd805624e1f64096e0462547f6eaa3145abcda822ec26ea',
  },
};

export const CORES: CatalogueEntry[] = [
  {
    id: 'groestl256-asm',
    ...GROESTL256,
    variantTitle: 'assembly',
    summary: 'Two columns at a time in registers; MixBytes in 48 XORs and 16 look-ups in SRAM.',
    picture: 'byte-matrix',
    sources: ['groestl/groestl256-asm.S'],
  },
  {
    id: 'groestl0-256-asm',
    ...GROESTL0_256,
    variantTitle: 'assembly',
    summary: 'Grøstl-256’s code, with one round loop that serves both P and Q.',
    picture: 'byte-matrix',
    sources: ['groestl/groestl0-256-asm.S'],
  },
  {
    id: 'groestl256-small',
    ...GROESTL256,
    variantTitle: 'small',
    summary: 'Two passes a round, in place; one run of stores for each shift serves both P and Q.',
    picture: 'byte-matrix',
    sources: ['groestl/groestl256-small.S'],
  },
  {
    id: 'groestl0-256-small',
    ...GROESTL0_256,
    variantTitle: 'small',
    summary: 'Two passes a round, in place, with both tables in flash.',
    picture: 'byte-matrix',
    sources: ['groestl/groestl0-256-small.S'],
  },
];
