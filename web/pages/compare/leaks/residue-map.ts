/** Lays a chip's SRAM out in rows, with the places that a core uses and what a run left in them. */
import { deviceOf, sramBytes } from '../../../../sim/device/devices.ts';
import type { CoreLayout } from '../../../../sim/image/manifest.ts';
import type { Residue, ResiduePlace } from '../../../../sim/leaks/residue.ts';

const MOST_ROWS = 16;
const LEAST_ROW_BYTES = 64;

/** Bytes of one place within one row. */
export interface Stretch {
  row: number;
  column: number;
  address: number;
  bytes: number;
  place: ResiduePlace;
}

export interface ResidueMap {
  rowBytes: number;
  /** The first address of each row. */
  rows: number[];
  /** All of SRAM. A later one covers an earlier. */
  areas: Stretch[];
  secrets: Stretch[];
}

export function residueMap(core: CoreLayout, { spans }: Residue): ResidueMap {
  const device = deviceOf(core);
  const { sramStart, ramEnd } = device;
  const { context, contextBytes, buffer, bufferBytes, staticEnd } = core.data;
  const size = sramBytes(device);
  const rowBytes = Math.max(LEAST_ROW_BYTES, 2 ** Math.ceil(Math.log2(size / MOST_ROWS)));
  const rows = Array.from(
    { length: Math.ceil(size / rowBytes) },
    (_, row) => sramStart + row * rowBytes,
  );

  const inRows = ({ address, bytes, place }: Residue['spans'][number]): Stretch[] =>
    rows.flatMap((start, row) => {
      const first = Math.max(address, start);
      const count = Math.min(address + bytes, start + rowBytes) - first;
      return count > 0 ? { row, column: first - start, address: first, bytes: count, place } : [];
    });
  const areas: Residue['spans'] = [
    { place: 'scratch', address: sramStart, bytes: staticEnd - sramStart },
    { place: 'stack', address: staticEnd, bytes: ramEnd + 1 - staticEnd },
    { place: 'context', address: context, bytes: contextBytes },
    { place: 'caller', address: buffer, bytes: bufferBytes },
  ];
  return { rowBytes, rows, areas: areas.flatMap(inRows), secrets: spans.flatMap(inRows) };
}
