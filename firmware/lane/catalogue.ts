import type { CatalogueAlgorithm, CatalogueEntry } from '../tools/catalogue-entry.ts';

const LANE256: CatalogueAlgorithm = {
  algorithm: 'lane256',
  algorithmTitle: 'LANE-256',
  specification: 'LANE, SHA-3 round 1, no salt',
  standing: 'study',
  padding: { leastBytes: 0, lengthBytes: 0 },
  remark: 'A competition entry, for study only.',
  knownAnswer: {
    text: 'abc',
    digest: '7cc93b0901d29b0fdf354af65184bc7bc4af179b9270ddf3727cac33e398d0ec',
  },
};

export const CORES: CatalogueEntry[] = [
  {
    id: 'lane256-asm',
    ...LANE256,
    variantTitle: 'assembly',
    summary: 'One AES state at a time in registers, with the constants from a shift register.',
    picture: 'byte-matrix',
    sources: ['lane/lane256-asm.S'],
  },
  {
    id: 'lane256-small',
    ...LANE256,
    variantTitle: 'small',
    summary: 'Every permutation works in place, and the six inputs never exist at once.',
    picture: 'byte-matrix',
    sources: ['lane/lane256-small.S'],
  },
];
