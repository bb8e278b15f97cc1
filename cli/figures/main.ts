/** `npm run figures`: writes what the committed images measure into the docs. */
import { readFile, writeFile } from 'node:fs/promises';
import { benchShipped } from '../commands/bench.ts';
import { loadManifest } from '../firmware.ts';
import { COMMITTED } from './rounds.ts';
import { TABLES, withTable } from './tables.ts';

const { cores } = await loadManifest(COMMITTED);
const benches = await Promise.all(cores.map((core) => benchShipped(COMMITTED, core)));
for (const table of TABLES) {
  const text = await readFile(table.file, 'utf8');
  await writeFile(table.file, await withTable(text, table, benches));
}
