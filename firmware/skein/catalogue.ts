import type { CatalogueAlgorithm, CatalogueEntry } from '../tools/catalogue-entry.ts';

const SKEIN512_256: CatalogueAlgorithm = {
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
};

export const CORES: CatalogueEntry[] = [
  {
    id: 'skein512-256-asm',
    ...SKEIN512_256,
    variantTitle: 'assembly',
    summary: 'The block cipher Threefish: 72 rounds of add, rotate and XOR on eight 64-bit words.',
    picture: 'word-flow',
    sources: ['skein/skein512-256-asm.S'],
  },
  {
    id: 'skein512-256-small',
    ...SKEIN512_256,
    variantTitle: 'small',
    summary: 'For the least flash and RAM: one MIX, steered by a table, and no stored subkeys.',
    picture: 'word-flow',
    sources: ['skein/skein512-256-small.S'],
  },
];
