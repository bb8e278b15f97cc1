import type { Command } from 'commander';
import { benchCore, USUAL_BYTES } from '../../sim/compare/bench.ts';
import type { Bench } from '../../sim/compare/bench.ts';
import { coresAndExamples } from '../../sim/image/manifest.ts';
import { findCore } from '../../sim/input/core-id.ts';
import type { Context } from '../context.ts';
import { loadImage, loadManifest, withSourceLine } from '../firmware.ts';
import type { Site } from '../firmware.ts';
import { inFormat, withFormatOptions } from '../formats.ts';
import type { FormatOptions } from '../formats.ts';
import { formatTable } from '../table.ts';

const HEADINGS = ['Core', 'Cycles/block', '500 bytes', 'Cycles/byte, long', 'Flash', 'RAM'];

function flattened(bench: Bench): Record<string, string | number> {
  const { id, blockCycles, cycles, ...rest } = bench;
  return { id, blockCycles, cycles500: cycles[USUAL_BYTES], ...rest };
}

export async function bench(host: Site, ids?: string[]): Promise<Bench[]> {
  const manifest = await loadManifest(host);
  const cores = ids?.map((id) => findCore(coresAndExamples(manifest), id)) ?? manifest.cores;
  const results: Bench[] = [];
  for (const core of new Set(cores)) {
    const measure = async (): Promise<Bench> => benchCore(core, await loadImage(host, core));
    results.push(await withSourceLine(host, core, measure));
  }
  return results;
}

export function addBench(program: Command, context: Context): void {
  const command = program
    .command('bench')
    .description('measure cycles, flash and RAM on the emulator')
    .option('--core <ids...>', 'the cores to measure (default: all)');
  withFormatOptions(command).action(async (options: FormatOptions & { core?: string[] }) => {
    const results = await bench(context.host, options.core);
    const records = results.map(flattened);
    const plain = formatTable(
      HEADINGS,
      records.map((record) => Object.values(record)),
    );
    await context.print(inFormat(options, { json: results, records, plain }));
  });
}
