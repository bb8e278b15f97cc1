import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { CatalogueEntry } from './catalogue-entry.ts';
import { FIRMWARE_FOLDER } from './toolchain.ts';

/** The papers' two subjects lead; other families follow by name. */
const LEADING_FAMILIES = ['sha512', 'keccak'];

/** Every entry of every `firmware/<family>/catalogue.ts`, in the order that users see. */
export async function readCatalogue(): Promise<CatalogueEntry[]> {
  const families = new Set([...LEADING_FAMILIES, ...readdirSync(FIRMWARE_FOLDER).sort()]);
  families.delete(path.basename(import.meta.dirname));
  const files = Array.from(families, (family) =>
    path.join(FIRMWARE_FOLDER, family, 'catalogue.ts'),
  );
  const modules = await Promise.all(
    files
      .filter(existsSync)
      .map((file) => import(pathToFileURL(file).href) as Promise<{ CORES: CatalogueEntry[] }>),
  );
  return modules.flatMap(({ CORES }) => CORES);
}
