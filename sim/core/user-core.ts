/** The convention by which a user's ELF file is a hash core. docs/own-firmware.md states it. */
import { ChipError } from '../chip/chip-error.ts';
import { Chip } from '../chip/chip.ts';
import { DEFAULT_DEVICE } from '../device/devices.ts';
import { DATA_BYTES, readPair, SPL, SRAM_START } from '../device/memory-map.ts';
import { initCall, updateCall } from './hash-calls.ts';
import { boot, CALL_CYCLE_LIMIT, enterCall, makeCall, prepareCall } from '../run/host-call.ts';
import { measureCore } from './measure.ts';
import { InputError } from '../errors.ts';
import { counted, hexAddress } from '../text/numbers.ts';
import type { ElfSymbol } from '../image/elf.ts';
import { sourceLineText } from '../image/lookup.ts';
import type { Core, CoreLayout, UnmeasuredCore } from '../image/manifest.ts';
import { DATA_SPACE } from '../image/markers.ts';
import type { UserImage } from '../image/user-image.ts';

const REQUIRED = ['main', 'hash_init', 'hash_update', 'hash_final', 'hash_context', 'hash_buffer'];
const USUAL_DIGEST_BYTES = 32;
const LONGEST_BLOCK_BYTES = 256;
/** The address of a function that the image lacks: the program counter never gets there. */
const ABSENT = -2;

type Symbols = Map<string, ElfSymbol>;

/** A global name wins over a local one of another file. */
function byName(symbols: ElfSymbol[]): Symbols {
  const ranked = [...symbols].sort((left, right) => +left.isGlobal - +right.isGlobal);
  return new Map(ranked.map((symbol) => [symbol.name, symbol]));
}

function missingSymbols(symbols: Symbols, missing: string[]): InputError {
  const isMangled = [...symbols.keys()].some((name) => /^_Z\d+hash_(init|update|final)/.test(name));
  let hint = 'Check that they are defined, and that the linker kept them.';
  if (isMangled) hint = 'In C++, declare them extern "C".';
  if (symbols.size === 0)
    hint = 'It has no symbols at all, so give the file before it is stripped.';
  return new InputError(`This is not a hash core: it lacks ${missing.join(', ')}. ${hint}`);
}

function functionAt(symbols: Symbols, name: string, image: Uint8Array): number {
  const symbol = symbols.get(name);
  if (!symbol) return ABSENT;
  if (!symbol.inFlash || symbol.value % 2 !== 0 || symbol.value >= image.length)
    throw new InputError(`${name} must be a function in flash.`);
  return symbol.value;
}

function variableAt(symbols: Symbols, name: string): { address: number; bytes: number } {
  const { value = 0, bytes = 0 } = symbols.get(name) ?? {};
  const address = value - DATA_SPACE;
  if (address < SRAM_START || address + Math.max(bytes, 1) > DATA_BYTES)
    throw new InputError(`${name} must be a variable within the chip's 4 KB of SRAM.`);
  return { address, bytes };
}

/** A number from `.set` or the linker, or a variable in flash or SRAM as start-up leaves it. */
function digestBytesOf(symbol: ElfSymbol | undefined, booted: Chip): number {
  if (!symbol) return USUAL_DIGEST_BYTES;
  if (symbol.isAbsolute) return symbol.value;
  const memory = symbol.inFlash ? booted.flash : booted.data;
  const address = symbol.inFlash ? symbol.value : symbol.value - DATA_SPACE;
  if (address < 0) return 0;
  const stored = memory.subarray(address, address + Math.min(symbol.bytes || 1, 4));
  return stored.reduceRight((value, byte) => value * 256 + byte, 0);
}

/** Feeds single bytes, and counts them from one call of the block function to the next. */
function findBlockBytes(chip: Chip, core: CoreLayout): number | undefined {
  const { ready, block } = core.code;
  const call = updateCall(core, new Uint8Array(1));
  const lastCycle = chip.cycles + CALL_CYCLE_LIMIT / 10;
  let firstBlockAt: number | undefined;
  makeCall(chip, initCall(core));
  for (let fed = 0; fed <= 2 * LONGEST_BLOCK_BYTES; fed++) {
    prepareCall(chip, call);
    enterCall(chip, call);
    while (chip.pc !== ready) {
      if (chip.pc === block && fed > (firstBlockAt ??= fed)) return fed - firstBlockAt;
      if (chip.cycles > lastCycle || chip.step()) return undefined;
    }
  }
  return undefined;
}

/** 1 if the core shows no blocks. One that faults here will say so when it is used. */
function blockBytesOf(booted: Chip, core: CoreLayout): number {
  try {
    return (core.code.block === ABSENT ? undefined : findBlockBytes(booted, core)) ?? 1;
  } catch (error) {
    if (error instanceof ChipError) return 1;
    throw error;
  }
}

function startUp({ image, debug }: UserImage, idle: Pick<CoreLayout, 'code' | 'data'>): Chip {
  const chip = new Chip(DEFAULT_DEVICE, image);
  try {
    boot(chip, idle);
  } catch (error) {
    if (!(error instanceof ChipError)) throw error;
    const cause = error.messageAt(sourceLineText(debug, error.stop.byteAddress));
    throw new InputError(`Start-up does not get as far as main. ${cause}`, { cause: error });
  }
  const stackPointer = readPair(chip.data, SPL);
  if (stackPointer <= idle.data.staticEnd || stackPointer >= DATA_BYTES) {
    throw new InputError(
      `At main, the stack pointer is ${hexAddress(stackPointer)}. Start-up must put it into SRAM, above the variables.`,
    );
  }
  return chip;
}

function readLayout(loaded: UserImage, symbols: Symbols, staticEnd: number): CoreLayout {
  const at = (name: string): number => functionAt(symbols, name, loaded.image);
  const context = variableAt(symbols, 'hash_context');
  const buffer = variableAt(symbols, 'hash_buffer');
  if (buffer.bytes === 0)
    throw new InputError('hash_buffer has no size. In assembly, give it one with .size or .comm.');
  const code = {
    ready: at('main'),
    init: at('hash_init'),
    update: at('hash_update'),
    final: at('hash_final'),
    block: at('hash_block'),
    hash: ABSENT,
  };
  const data = {
    context: context.address,
    contextBytes: context.bytes,
    buffer: buffer.address,
    bufferBytes: buffer.bytes,
    staticEnd,
  };
  const chip = startUp(loaded, { code, data });
  const digestBytes = digestBytesOf(symbols.get('hash_digest_bytes'), chip);
  if (digestBytes === 0) throw new InputError('hash_digest_bytes must be 1 or more.');
  if (digestBytes > buffer.bytes) {
    throw new InputError(
      `hash_buffer has ${counted(buffer.bytes, 'byte')}, too few for a digest of ${digestBytes}.`,
    );
  }
  const layout = { chip: DEFAULT_DEVICE.id, digestBytes, blockBytes: 1, code, data };
  return { ...layout, blockBytes: blockBytesOf(chip, layout) };
}

/** `name` is the file's, and serves as the id. Throws an InputError that says what is lacking. */
export function userCore(name: string, loaded: UserImage): UnmeasuredCore {
  const { image, elf } = loaded;
  if (!elf) throw new InputError('A HEX file has no symbols, so only an ELF file can be a core.');
  const symbols = byName(elf.symbols);
  const missing = REQUIRED.filter((required) => !symbols.has(required));
  if (missing.length > 0) throw missingSymbols(symbols, missing);
  return {
    id: name,
    algorithm: 'own',
    algorithmTitle: name,
    specification: 'your own firmware',
    standing: 'study',
    variantTitle: 'your own firmware',
    summary: 'A core from an ELF file.',
    hex: '',
    debug: '',
    flashBytes: image.length,
    ...readLayout(loaded, symbols, elf.staticEnd),
  };
}

/** Hashes about 2 KB to get the figures. Throws a ChipError if the core fails at that. */
export function measuredCore(core: UnmeasuredCore, image: Uint8Array): Core {
  return { ...core, ...measureCore(image, core) };
}
