import type { Command } from 'commander';
import type { Core } from '../../sim/image/manifest.ts';
import type { Context } from '../context.ts';
import { loadManifest } from '../firmware.ts';
import { formatTable } from '../table.ts';

/** The manifest's other fields serve the site, and may change. */
const PUBLIC_FIELDS: (keyof Core)[] = [
  'id',
  'algorithm',
  'standing',
  'summary',
  'digestBytes',
  'blockBytes',
  'blockCycles',
  'flashBytes',
  'ramBytes',
];

function coreTable(cores: Core[]): string {
  return formatTable(
    ['Core', 'Algorithm', 'Standing', 'Cycles/block', 'Flash', 'RAM', 'Variant'],
    cores.map((core) => [
      core.id,
      core.algorithmTitle,
      core.standing,
      core.blockCycles,
      core.flashBytes,
      core.ramBytes,
      core.variantTitle,
    ]),
  );
}

export function addList(program: Command, context: Context): void {
  program
    .command('list')
    .description('list the cores, with their cycles and their bytes of flash and RAM')
    .option('--json', 'print an array of JSON objects')
    .action(async ({ json }: { json?: boolean }) => {
      const { cores } = await loadManifest(context.host);
      await context.print(json ? JSON.stringify(cores, PUBLIC_FIELDS, 2) : coreTable(cores));
    });
}
