import type { CatalogueEntry } from '../tools/catalogue-entry.ts';

export const CORES: CatalogueEntry[] = [
  {
    id: 'jh256-asm',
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
    variantTitle: 'assembly',
    summary:
      'Bit-sliced and in place, two columns at a time, so that swaps of whole bytes are free.',
    sources: ['jh/jh256-asm.S'],
  },
];
