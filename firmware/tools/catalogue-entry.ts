import type { CoreDescription } from '../../sim/image/manifest.ts';

/** What a person writes about a core. The build reads or measures everything else. */
export interface CatalogueEntry extends CoreDescription {
  /** The translation units, relative to `firmware/`. An assembly core has exactly one. */
  sources: string[];
}
