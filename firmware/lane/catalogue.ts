import type { CatalogueEntry } from '../tools/catalogue-entry.ts';

export const CORES: CatalogueEntry[] = [
  {
    id: 'lane256-asm',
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
    variantTitle: 'assembly',
    summary: 'One AES state at a time in registers, with the constants from a shift register.',
    sources: ['lane/lane256-asm.S'],
  },
];
