import type { Command } from 'commander';
import { DEVICES, sramBytes } from '../../sim/device/devices.ts';
import type { Context } from '../context.ts';
import { formatTable } from '../table.ts';

function chipTable(): string {
  return formatTable(
    ['Chip', 'Flash', 'SRAM', 'Optional instructions', 'Known from'],
    DEVICES.map((device) => [
      device.id,
      device.flashBytes,
      sramBytes(device),
      device.features.join(' ').toUpperCase() || 'none',
      device.remark,
    ]),
  );
}

export function addChips(program: Command, context: Context): void {
  program
    .command('chips')
    .description('list the chips that --chip takes, with their bytes of flash and SRAM')
    .option('--json', 'print an array of JSON objects')
    .action(async ({ json }: { json?: boolean }) => {
      const records = DEVICES.map((device) => ({
        id: device.id,
        flashBytes: device.flashBytes,
        sramBytes: sramBytes(device),
      }));
      await context.print(json ? JSON.stringify(records, null, 2) : chipTable());
    });
}
