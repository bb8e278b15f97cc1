import { InputError } from '../errors.ts';
import type { Drbg, Manifest } from '../image/manifest.ts';
import { findCore } from '../input/core-id.ts';

/** The ids of the cores that have a DRBG. */
export function drbgCoreIds({ drbgs }: Manifest): string[] {
  return [...new Set(drbgs.map(({ core }) => core))];
}

/** The DRBG over a core, with the shortcut if it is wanted and that core has one. */
export function findDrbg(manifest: Manifest, coreId: string, shortcut = true): Drbg {
  const { id } = findCore(manifest.cores, coreId);
  const images = manifest.drbgs.filter(({ core }) => core === id);
  const found = images.find((drbg) => drbg.shortcut === shortcut) ?? images.at(0);
  if (found) return found;
  throw new InputError(
    `There is no DRBG over ${id}. There is one over ${drbgCoreIds(manifest).join(', ')}.`,
  );
}
