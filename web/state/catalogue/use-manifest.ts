import { use, useMemo } from 'react';
import type { Manifest } from '../../../sim/image/manifest.ts';
import { loadManifest } from './downloads.ts';
import { restoreOwnCores, useOwnCores } from './own-cores.ts';

/** Restoring takes an assembler and a moment, so only a link that needs it waits for it. */
const OPENED_ON_EDITED_CORE = /=[\w-]+-edited(&|$)/i.test(location.hash);

/** The shipped cores, then the user's own. */
export function useManifest(): Manifest {
  const shipped = use(loadManifest());
  const restored = restoreOwnCores();
  if (OPENED_ON_EDITED_CORE) use(restored);
  const own = useOwnCores((state) => state.cores);
  return useMemo(
    () => (own.length === 0 ? shipped : { ...shipped, cores: [...shipped.cores, ...own] }),
    [shipped, own],
  );
}
