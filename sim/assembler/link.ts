/** Turns a translated unit into an image, with its symbols and source positions. */
import { LARGEST_FLASH_BYTES } from '../device/devices.ts';
import type { LinkedSymbol, SourcePosition } from '../image/debug-info.ts';
import type { HexLandmarks } from '../image/hex-writer.ts';
import { DATA_SPACE } from '../image/markers.ts';
import { grouped } from '../text/numbers.ts';
import { FatalError, FitError, quoted, SourceError } from './diagnostics.ts';
import type { Reporter } from './diagnostics.ts';
import { layOut } from './layout.ts';
import type { Layout } from './layout.ts';
import { placeReservations } from './reservations.ts';
import { alignedUp, Section } from './section.ts';
import type { Unit } from './unit.ts';
import { linked, resolve } from './values.ts';
import type { Known } from './values.ts';

/** avr-ld checks only that RAM addresses have 16 bits, since the chip can have external RAM. */
const RAM_END = DATA_SPACE + 0x10000;

export interface Linked {
  /** Flash from address 0: the code, then the first values of `.data`. */
  image: Uint8Array;
  landmarks: HexLandmarks;
  symbols: LinkedSymbol[];
  positions: SourcePosition[];
}

function notDefined(name: string): SourceError {
  const message = /^\d/.test(name)
    ? `No label "${parseInt(name, 10)}:" comes after this.`
    : `${quoted(name)} is not defined.`;
  return new SourceError(message, name);
}

function checkFit(unit: Unit, { placed, marks }: Layout, reporter: Reporter): void {
  const blame = (inRam: boolean, error: SourceError): void => {
    const [largest] = placed
      .filter(({ address }) => address >= DATA_SPACE === inRam)
      .sort((left, right) => right.size - left.size);
    reporter.report(largest.site ?? unit.reader.site, error);
  };
  const { name, flashBytes } = unit.device;
  if (marks.__data_load_end > flashBytes) {
    const message = `The program takes ${grouped(marks.__data_load_end)} bytes, and the ${name}’s flash has ${flashBytes / 1024} KB.`;
    const isBeyondAll = marks.__data_load_end > LARGEST_FLASH_BYTES;
    blame(false, isBeyondAll ? new FatalError(message) : new FitError(message));
  }
  if (marks._end > RAM_END) {
    const bytes = grouped(marks._end - marks.__data_start);
    blame(true, new FatalError(`${bytes} bytes of variables go past address 0xffff.`));
  }
}

/** The script's symbols exist for a source that uses them, and a weak one without a value is 0. */
function provideSymbols({ symbols }: Unit, { marks }: Layout): void {
  const everywhere = new Section('');
  for (const [name, entry] of symbols.entries) {
    if (entry.site) continue;
    if (Object.hasOwn(marks, name))
      entry.value = { kind: 'address', section: everywhere, offset: BigInt(marks[name]) };
    else if (symbols.bindings.get(name) === 'weak') entry.value = 0n;
  }
}

function symbolsOf({ symbols }: Unit, reporter: Reporter): LinkedSymbol[] {
  const listed: LinkedSymbol[] = [];
  const unresolved = new SourceError('');
  for (const [name, entry] of symbols.entries) {
    if (entry.value === undefined || (/^\.[L.]/.test(name) && !symbols.isGlobal(name))) continue;
    let known: Known;
    try {
      known = resolve(entry, () => unresolved);
    } catch (error) {
      // Another name for something undefined, such as `temp = r16`, is wrong only if it is used.
      if (error !== unresolved && entry.site) reporter.report(entry.site, error);
      continue;
    }
    const isCode = typeof known !== 'bigint' && known.section.address < DATA_SPACE;
    const value = Number(BigInt.asUintN(32, linked(known)));
    listed.push({ name, value, inFlash: isCode && entry.site !== undefined });
  }
  return listed;
}

function imageOf({ placed, marks }: Layout): Uint8Array {
  const image = new Uint8Array(marks.__data_load_end);
  for (const { address, bytes } of placed) {
    if (address < DATA_SPACE) image.set(bytes, address);
    else if (address < marks._edata) image.set(bytes, marks._etext + address - marks.__data_start);
  }
  return image;
}

/** As in DWARF, data counts to the instruction before it, up to the end of its section. */
function positionsOf({ placed }: Layout, imageBytes: number): SourcePosition[] {
  const positions = Array.from({ length: Math.ceil(imageBytes / 2) }, (_, word) => ({
    byteAddress: 2 * word,
    path: '',
    line: 0,
  }));
  for (const { address, size, alignment, lines } of placed) {
    if (address >= DATA_SPACE) break;
    lines.forEach(({ offset, location: { path, line } }, index) => {
      const end = address + (lines.at(index + 1)?.offset ?? alignedUp(size, alignment));
      for (let word = Math.ceil((address + offset) / 2); 2 * word < end; word++)
        positions[word] = { byteAddress: 2 * word, path, line };
    });
  }
  return positions;
}

export function link(unit: Unit, reporter: Reporter): Linked {
  placeReservations(unit, reporter);
  const layout = layOut(unit.sections.values(), unit.device);
  checkFit(unit, layout, reporter);
  provideSymbols(unit, layout);
  for (const { site, value, store } of unit.fixups)
    reporter.attempt(site, () => store(resolve(value, notDefined)));
  const symbols = symbolsOf(unit, reporter);
  reporter.stopIfAny();
  const image = imageOf(layout);
  const start = symbols.find(({ name }) => name === 'start' && unit.symbols.isGlobal(name));
  const landmarks = { dataByteAddress: layout.marks._etext, entryAddress: start?.value ?? 0 };
  return { image, landmarks, symbols, positions: positionsOf(layout, image.length) };
}
