import type { Command } from 'commander';
import { benchOf } from '../../sim/core/bench.ts';
import type { Bench } from '../../sim/core/bench.ts';
import { measureCore, USUAL_BYTES } from '../../sim/core/measure.ts';
import { measuredCore } from '../../sim/core/user-core.ts';
import { coresAndExamples } from '../../sim/image/manifest.ts';
import { findCore } from '../../sim/input/core-id.ts';
import { printable } from '../context.ts';
import type { Context } from '../context.ts';
import { chipOption, chosenCore, cycleLimit, maxCyclesOption } from '../core-option.ts';
import type { ChipOptions } from '../core-option.ts';
import { loadImage, loadManifest, withSourceLine } from '../firmware.ts';
import type { Site } from '../firmware.ts';
import { inFormat, withFormatOptions } from '../formats.ts';
import type { FormatOptions } from '../formats.ts';
import { formatTable } from '../table.ts';

const HEADINGS = ['Core', 'Cycles/block', '500 bytes', 'Cycles/byte, long', 'Flash', 'RAM'];

/** A figure that is not known is null. */
function flattened(bench: Bench): Record<string, string | number | null> {
  const { id, blockCycles, cycles, longCyclesPerByte, flashBytes, ramBytes } = bench;
  return {
    id,
    blockCycles: Number.isNaN(blockCycles) ? null : blockCycles,
    cycles500: cycles[USUAL_BYTES],
    longCyclesPerByte,
    flashBytes,
    ramBytes,
  };
}

export async function bench(host: Site, ids?: string[], maxCycles?: number): Promise<Bench[]> {
  const manifest = await loadManifest(host);
  const cores = ids?.map((id) => findCore(coresAndExamples(manifest), id)) ?? manifest.cores;
  const results: Bench[] = [];
  for (const core of new Set(cores)) {
    const files = { core, image: await loadImage(host, core), maxCycles };
    results.push(benchOf(core, await withSourceLine(host, core, () => measureCore(files))));
  }
  return results;
}

interface BenchOptions extends FormatOptions, ChipOptions {
  core?: string[];
  image?: string;
}

/** A user's core comes last, after any that were named to compare it with. */
async function benchChosen(context: Context, { core, ...options }: BenchOptions): Promise<Bench[]> {
  const maxCycles = cycleLimit(options);
  if (options.image === undefined) return bench(context.host, core, maxCycles);
  const files = await chosenCore(context, options);
  const own = await withSourceLine(context.host, files, () => measuredCore(files));
  return [...(await bench(context.host, core ?? [], maxCycles)), benchOf(own, own)];
}

export function addBench(program: Command, context: Context): void {
  const command = program
    .command('bench')
    .description('measure cycles, flash and RAM on the emulator')
    .option('--core <ids...>', 'the cores to measure (default: all)')
    .option('--image <elf>', 'measure your own ELF file, alone or beside those cores')
    .addOption(chipOption())
    .addOption(maxCyclesOption());
  withFormatOptions(command).action(async (options: BenchOptions) => {
    const results = await benchChosen(context, options);
    const records = results.map(flattened);
    const plain = formatTable(
      HEADINGS,
      records.map((record) =>
        Object.values({ ...record, id: printable(String(record.id)) }).map(
          (cell) => cell ?? 'unknown',
        ),
      ),
    );
    await context.print(inFormat(options, { json: results, records, plain }));
  });
}
