/** What the SRAM panel shows. */
import { RAMEND, readPair, SPL, SRAM_START } from '../../../sim/chip/memory-map.ts';
import type { Heat } from '../../../sim/debugger/heat.ts';
import { meaningOf } from '../../../sim/debugger/meaning.ts';
import type { Meaning, PlacedRegion } from '../../../sim/debugger/meaning.ts';
import type { Moment } from '../../../sim/debugger/moment.ts';
import type { View } from '../../../sim/debugger/view.ts';
import { addressRange } from '../../../sim/debugger/words.ts';
import { POINTER_REGISTER } from '../../../sim/isa/form.ts';
import { shownName } from '../../../sim/text/names.ts';
import type { Selection } from '../../pictures/picture.ts';
import { toneOf } from '../../ui/tones.ts';
import type { Tone } from '../../ui/tones.ts';
import type { Followed } from '../session/store.ts';

export const HEAT_LEVELS = 5;

export interface Cell {
  value: number;
  tone: Tone | undefined;
  startsWord: boolean;
  changed: boolean;
  last: 'read' | 'write' | undefined;
  picked: 'inspected' | 'selected' | undefined;
  /** From 0, untouched, up to HEAT_LEVELS; undefined without a heat map. */
  heat: number | undefined;
}

export interface MemoryRow {
  address: number;
  cells: Cell[];
  label: string;
}

export interface RowSource {
  view: View;
  regions: PlacedRegion[];
  selection: Selection | undefined;
  heat: (Heat & { most: number }) | undefined;
}

/** Words of one array are joined, as `w[4]…w[7]`; an array of bytes goes by its name. */
function rowLabel(meanings: (Meaning | undefined)[]): string {
  const groups = new Map<string, Set<string>>();
  for (const meaning of meanings) {
    if (!meaning) continue;
    const name = meaning.addresses.length === 1 ? shownName(meaning.group) : meaning.word;
    groups.set(meaning.group, (groups.get(meaning.group) ?? new Set()).add(name));
  }
  return Array.from(groups, ([group, words]) => {
    const [first, ...rest] = words;
    return rest.length === 0
      ? first
      : `${first}…${rest[rest.length - 1].slice(shownName(group).length).trim()}`;
  }).join(' ');
}

/** On a logarithmic scale, since counts run from one to thousands. */
function heatLevel({ reads, writes, most }: Heat & { most: number }, address: number): number {
  return Math.ceil(
    (HEAT_LEVELS * Math.log1p(reads[address] + writes[address])) / Math.log1p(Math.max(1, most)),
  );
}

export function memoryRow(
  { view, regions, selection, heat }: RowSource,
  first: number,
  length: number,
): MemoryRow {
  const { data, scene } = view.moment;
  const addresses = addressRange(first, length);
  const meanings = addresses.map((address) => meaningOf(regions, view.moment, address));
  const names = regions.map(({ name }) => name);
  const cells = addresses.map((address, index): Cell => {
    const meaning = meanings[index];
    const region = regions.find(
      (each) => address >= each.address && address < each.address + each.bytes,
    );
    return {
      value: data[address],
      tone: region ? toneOf(region.name, names) : meaning && 'grey',
      startsWord:
        meaning !== undefined && meaning.addresses.length > 1 && meaning.addresses[0] === address,
      changed: data[address] !== view.before.data[address],
      last: address === scene.lastWrite ? 'write' : address === scene.lastRead ? 'read' : undefined,
      picked:
        selection?.byte === address
          ? 'inspected'
          : selection?.addresses.includes(address)
            ? 'selected'
            : undefined,
      heat: heat && heatLevel(heat, address),
    };
  });
  return { address: first, cells, label: rowLabel(meanings) };
}

export function inSram(address: number): boolean {
  return address >= SRAM_START && address <= RAMEND;
}

/** The address to keep in view. It may lie outside SRAM. */
export function followedAddress({ data, scene }: Moment, followed: Followed): number {
  if (followed === 'nothing') return -1;
  if (followed === 'SP') return readPair(data, SPL);
  if (followed !== 'access') return readPair(data, POINTER_REGISTER[followed]);
  return scene.lastLoadOrStore;
}
