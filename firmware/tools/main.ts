/** `npm run firmware`: builds the images, their debug information and the manifest. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { messageOf } from '../../sim/errors.ts';
import { MANIFEST_VERSION } from '../../sim/image/manifest.ts';
import type { Core, Manifest } from '../../sim/image/manifest.ts';
import { grouped } from '../../sim/text/numbers.ts';
import { EXAMPLES } from '../examples/examples.ts';
import { buildCore } from './build-core.ts';
import type { CatalogueEntry } from './catalogue-entry.ts';
import { readCatalogue } from './catalogue.ts';
import { FIRMWARE_FOLDER } from './toolchain.ts';

function report({ id, blockCycles, cycles500, flashBytes, ramBytes }: Core): void {
  const figures = { block: blockCycles, '500 bytes': cycles500, flash: flashBytes, RAM: ramBytes };
  const columns = Object.entries(figures).map(
    ([name, value]) => `${name} ${grouped(value).padStart(9)}`,
  );
  console.log([id.padEnd(20), ...columns].join('   '));
}

async function build(ids: string[], { out }: { out: string }): Promise<void> {
  const catalogue = [...(await readCatalogue()), ...EXAMPLES];
  const unknown = ids.find((id) => !catalogue.some((entry) => entry.id === id));
  if (unknown !== undefined) throw new Error(`No catalogue has a core "${unknown}".`);

  mkdirSync(out, { recursive: true });
  const built: Core[] = [];
  for (const entry of catalogue.filter(({ id }) => ids.length === 0 || ids.includes(id))) {
    const { core, files } = buildCore(entry);
    for (const [name, contents] of Object.entries(files))
      writeFileSync(path.join(out, name), contents);
    built.push(core);
    report(core);
  }

  const manifestFile = path.join(out, 'manifest.json');
  const kept: Partial<Manifest> = existsSync(manifestFile)
    ? (JSON.parse(readFileSync(manifestFile, 'utf8')) as Manifest)
    : {};
  const known = [...built, ...(kept.cores ?? []), ...(kept.examples ?? [])];
  const listed = (entries: CatalogueEntry[]): Core[] =>
    entries.flatMap(({ id }) => known.find((core) => core.id === id) ?? []);
  const manifest: Manifest = {
    formatVersion: MANIFEST_VERSION,
    cores: listed(catalogue.filter((entry) => !EXAMPLES.includes(entry))),
    examples: listed(EXAMPLES),
  };
  writeFileSync(manifestFile, `${JSON.stringify(manifest, null, 2)}\n`);
}

try {
  await new Command('npm run firmware --')
    .argument('[ids...]', 'the cores to build; all if none is named')
    .option(
      '--out <folder>',
      'where the files go',
      path.join(FIRMWARE_FOLDER, '../public/firmware'),
    )
    .action(build)
    .parseAsync();
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
