import type { CatalogueAlgorithm, CatalogueEntry } from '../tools/catalogue-entry.ts';

const JH256: CatalogueAlgorithm = {
  algorithm: 'jh256',
  algorithmTitle: 'JH-256',
  specification: 'JH, the SHA-3 final-round version with 42 rounds',
  standing: 'study',
  padding: { leastBytes: 64, lengthBytes: 16 },
  remark: 'A SHA-3 finalist, for study only.',
  knownAnswer: {
    text: 'abc',
    digest: '924bc82f24a76d519d4f69493da7fa70dc88bdb6016b6d1cc1dcf7def15e9cdd',
  },
};

export const CORES: CatalogueEntry[] = [
  {
    id: 'jh256-asm',
    ...JH256,
    variantTitle: 'assembly',
    summary:
      'Bit-sliced and in place, two columns at a time, so that swaps of whole bytes are free.',
    picture: 'bit-slices',
    sources: ['jh/jh256-asm.S'],
  },
  {
    id: 'jh256-small',
    ...JH256,
    variantTitle: 'small',
    summary:
      'Bit-sliced, a column at a time; each round makes the next constant instead of reading it.',
    picture: 'bit-slices',
    sources: ['jh/jh256-small.S'],
  },
];
