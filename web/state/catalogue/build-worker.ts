/** Builds and measures cores for other chips. It is loaded only when one is picked. */
import { ChipError } from '../../../sim/chip/chip-error.ts';
import { buildOrRefuse } from '../../../sim/core/build.ts';
import type { Built } from '../../../sim/core/build.ts';
import { UnfitError } from '../../../sim/core/fit.ts';
import type { Misfit } from '../../../sim/core/fit.ts';
import { measureCore } from '../../../sim/core/measure.ts';
import type { Figures } from '../../../sim/core/measure.ts';
import type { Device } from '../../../sim/device/devices.ts';
import { InputError } from '../../../sim/errors.ts';
import type { SourceFile } from '../../../sim/image/debug-info.ts';
import type { Core } from '../../../sim/image/manifest.ts';
import { serveJobs } from '../background/serve-jobs.ts';

export interface Refusal {
  /** Whole sentences, which name the core and the chip. */
  message: string;
  /** Empty for a draft that does not assemble for the chip. */
  misfits: Misfit[];
}

function build(id: string, original: Core, sources: SourceFile[], device: Device): Built | Refusal {
  try {
    return buildOrRefuse(original, sources, device, id);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { message: error.message, misfits: error instanceof UnfitError ? error.misfits : [] };
  }
}

/** A draft may stop on this chip, and then has no figures. */
function measure(core: Core, image: Uint8Array): Figures | undefined {
  try {
    return measureCore({ core, image });
  } catch (error) {
    if (error instanceof ChipError) return undefined;
    throw error;
  }
}

const jobs = { build, measure };
export type Jobs = typeof jobs;
serveJobs(jobs);
