/** `npm run figures`: writes what `avrhash bench` measures on the committed images into the docs. */
import { readFile, writeFile } from 'node:fs/promises';
import { bench } from '../commands/bench.ts';
import { TABLES, withTable } from './tables.ts';

const benches = await bench({ siteFolder: 'public' });
for (const table of TABLES) {
  const text = await readFile(table.file, 'utf8');
  await writeFile(table.file, await withTable(text, table, benches));
}
