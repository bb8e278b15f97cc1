import type { CatalogueEntry } from '../tools/catalogue-entry.ts';

export const CORES: CatalogueEntry[] = [
  {
    id: 'skein512-256-asm',
    algorithm: 'skein512-256',
    algorithmTitle: 'Skein-512-256',
    specification: 'Skein 1.3, SHA-3 final round',
    standing: 'study',
    padding: { leastBytes: 0, lengthBytes: 0, leastBlocks: 1 },
    remark: 'A SHA-3 finalist. Not Skein-256-256, whose state is half as wide.',
    knownAnswer: {
      text: 'abc',
      digest: '0977b339c3c85927071805584d5460d8f20da8389bbe97c59b1cfac291fe9527',
    },
    variantTitle: 'assembly',
    summary: 'The block cipher Threefish: 72 rounds of add, rotate and XOR on eight 64-bit words.',
    sources: ['skein/skein512-256-asm.S'],
  },
];
