import type { Command } from 'commander';
import { benchCore, USUAL_BYTES } from '../../sim/compare/bench.ts';
import type { Bench } from '../../sim/compare/bench.ts';
import { coresAndExamples } from '../../sim/image/manifest.ts';
import { benchUserCore } from '../../sim/core/user-bench.ts';
import { findCore } from '../../sim/input/core-id.ts';
import { printable } from '../context.ts';
import type { Context } from '../context.ts';
import { chosenCore } from '../core-option.ts';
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

interface BenchOptions extends FormatOptions {
  core?: string[];
  image?: string;
}

/** A user's core comes last, after any that were named to compare it with. */
async function benchChosen(context: Context, { core, image }: BenchOptions): Promise<Bench[]> {
  if (image === undefined) return bench(context.host, core);
  const files = await chosenCore(context, { image });
  const own = await withSourceLine(context.host, files, () =>
    benchUserCore(files.core, files.image),
  );
  return [...(await bench(context.host, core ?? [])), own];
}

export function addBench(program: Command, context: Context): void {
  const command = program
    .command('bench')
    .description('measure cycles, flash and RAM on the emulator')
    .option('--core <ids...>', 'the cores to measure (default: all)')
    .option('--image <elf>', 'measure your own ELF file, alone or beside those cores');
  withFormatOptions(command).action(async (options: BenchOptions) => {
    const results = await benchChosen(context, options);
    const records = results.map(flattened);
    const plain = formatTable(
      HEADINGS,
      records.map((record) => Object.values({ ...record, id: printable(String(record.id)) })),
    );
    await context.print(inFormat(options, { json: results, records, plain }));
  });
}
