import type { CatalogueEntry } from '../tools/catalogue-entry.ts';

export const CORES: CatalogueEntry[] = [
  {
    id: 'bmw256-r1-asm',
    algorithm: 'bmw256-r1',
    algorithmTitle: 'Blue Midnight Wish 256',
    specification: 'SHA-3 round 1, before the tweak',
    standing: 'study',
    padding: { leastBytes: 9, lengthBytes: 8 },
    remark:
      'The first version, which Heyse et al. measured. The second-round version gives other digests.',
    knownAnswer: {
      text: 'abc',
      digest: '919905e2d111e6f57cb42e5e31c9240eb0670c1919718a5c1b10e61fc5124d25',
    },
    variantTitle: 'assembly',
    summary:
      'One wide pass of sums, shifts and rotations over a state twice the size of the digest.',
    picture: 'word-flow',
    sources: ['bmw/bmw256-r1-asm.S'],
  },
];
