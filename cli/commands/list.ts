import type { Command } from 'commander';
import type { Core } from '../../sim/image/manifest.ts';
import type { Context } from '../context.ts';
import { coreInfo } from '../core-info.ts';
import { loadManifest } from '../firmware.ts';
import { formatTable } from '../table.ts';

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
      await context.print(json ? JSON.stringify(cores.map(coreInfo), null, 2) : coreTable(cores));
    });
}
