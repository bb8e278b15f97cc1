import type { CatalogueAlgorithm, CatalogueEntry } from '../tools/catalogue-entry.ts';

const SHAVITE3_256: CatalogueAlgorithm = {
  algorithm: 'shavite3-256',
  algorithmTitle: 'SHAvite-3-256',
  specification: 'SHAvite-3, SHA-3 round 2 with the corrections of 2010, no salt',
  standing: 'study',
  padding: { leastBytes: 11, lengthBytes: 8, trailerBytes: 2 },
  remark:
    'A competition entry, for study only. Heyse et al. measured the first-round version, which costs the same and gives other digests.',
  knownAnswer: {
    text: 'abc',
    digest: '1fa8520307d2c36719d04d4f778f8dea6e06380bca083c2d121208b9363fae2d',
  },
};

export const CORES: CatalogueEntry[] = [
  {
    id: 'shavite3-256-asm',
    ...SHAVITE3_256,
    variantTitle: 'assembly',
    summary:
      'The Feistel half stays in registers through its AES rounds; keys are made eight at a time.',
    picture: 'byte-matrix',
    sources: ['shavite3/shavite3-256-asm.S'],
  },
  {
    id: 'shavite3-256-small',
    ...SHAVITE3_256,
    variantTitle: 'small',
    summary: 'The keys grow over the message, and the cipher works in the context.',
    picture: 'byte-matrix',
    sources: ['shavite3/shavite3-256-small.S'],
  },
];
