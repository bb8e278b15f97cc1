import type { CatalogueAlgorithm, CatalogueEntry } from '../tools/catalogue-entry.ts';

const SHA256: CatalogueAlgorithm = {
  algorithm: 'sha256',
  algorithmTitle: 'SHA-256',
  specification: 'FIPS 180-4',
  standing: 'standard',
  padding: { leastBytes: 9, lengthBytes: 8 },
  family: { name: 'sha256-family', title: 'SHA-256', colour: 'green' },
  hostHash: 'sha256',
};

export const CORES: CatalogueEntry[] = [
  {
    id: 'sha256-asm',
    ...SHA256,
    variantTitle: 'assembly',
    summary: 'SHA-2 on 32-bit words: 64 rounds, in which Y walks down through the schedule.',
    sources: ['sha256/sha256-asm.S'],
  },
  {
    id: 'sha256-small',
    ...SHA256,
    variantTitle: 'small',
    summary:
      'For the least flash and RAM: the rounds work on the context, with a 16-word schedule.',
    sources: ['sha256/sha256-small.S'],
  },
];
