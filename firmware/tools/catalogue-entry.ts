import type { AlgorithmDescription, CoreDescription, Padding } from '../../sim/image/manifest.ts';

/** What a catalogue says of an algorithm, which all of its cores share. */
export interface CatalogueAlgorithm extends AlgorithmDescription {
  padding: Padding;
}

/** What a person writes about a core. The build reads or measures everything else. */
export interface CatalogueEntry extends CoreDescription {
  padding: Padding;
  /** The translation units, relative to `firmware/`. An assembly core has exactly one. */
  sources: string[];
}
