import type { CoreInfo } from '../api/index.js';
import type { Core } from '../sim/image/manifest.ts';

/** What programs may rely on. The manifest's other fields serve the site, and may change. */
export function coreInfo(core: Core): CoreInfo {
  const { id, algorithm, standing, summary, digestBytes, blockBytes } = core;
  const { blockCycles, flashBytes, ramBytes } = core;
  return {
    id,
    algorithm,
    standing,
    summary,
    digestBytes,
    blockBytes,
    blockCycles,
    flashBytes,
    ramBytes,
  };
}
