/** `npm run figures`: writes what `avrhash bench` measures on the committed images into the docs. */
import { readFile, writeFile } from 'node:fs/promises';
import { benchShipped } from '../commands/bench.ts';
import { loadManifest } from '../firmware.ts';
import { TABLES, withTable } from './tables.ts';

const site = { siteFolder: 'public' };
const { cores } = await loadManifest(site);
const benches = await Promise.all(cores.map((core) => benchShipped(site, core)));
for (const table of TABLES) {
  const text = await readFile(table.file, 'utf8');
  await writeFile(table.file, await withTable(text, table, benches));
}
