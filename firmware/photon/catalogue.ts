import type { CatalogueEntry } from '../tools/catalogue-entry.ts';

export const CORES: CatalogueEntry[] = [
  {
    id: 'photon256-asm',
    algorithm: 'photon256',
    algorithmTitle: 'PHOTON-256',
    specification: 'PHOTON-256/32/32 (CRYPTO 2011)',
    standing: 'study',
    padding: { leastBytes: 1, lengthBytes: 0 },
    remark:
      'A lightweight design, here for study only. It is not the 256-bit permutation of PHOTON-Beetle.',
    knownAnswer: {
      text: 'abc',
      digest: 'c412435e329f6f4837a5e55eda83d66d8a8eae5d9744931f9c7cbb7e55584df6',
    },
    variantTitle: 'assembly',
    summary: 'One pass a round; the serial matrix reuses each sum and doubles by look-up in SRAM.',
    picture: 'byte-matrix',
    sources: ['photon/photon256-asm.S'],
  },
];
