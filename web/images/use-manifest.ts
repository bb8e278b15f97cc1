import { use } from 'react';
import type { Manifest } from '../../sim/image/manifest.ts';
import { loadManifest } from './downloads.ts';

export function useManifest(): Manifest {
  return use(loadManifest());
}
