/** The padded message as the chip saw it, read at the core's `input` markers. */
import { ChipError } from '../chip/chip-error.ts';
import { Chip } from '../chip/chip.ts';
import { deviceOf } from '../device/devices.ts';
import { readPair, SPL } from '../device/memory-map.ts';
import { addressOf } from '../run/scene.ts';
import { wordBytes } from '../run/words.ts';
import type { DebugInfo } from '../image/debug-info.ts';
import type { CoreLayout } from '../image/manifest.ts';
import type { InputMarker } from '../image/markers.ts';
import { messageCalls } from './hash-calls.ts';
import { boot, CALL_CYCLE_LIMIT, enterCall, prepareCall } from '../run/host-call.ts';

/** What one call of the block function took in. Empty if it passed no marker. */
export interface PaddedBlock {
  bytes: Uint8Array;
  /** A sponge XORs a block into its state. */
  isXored: boolean;
}

const LANE_BYTES = 8;

function inMessageOrder(stored: Uint8Array, { order }: InputMarker): Uint8Array {
  if (order !== 'interleaved') return stored;
  const bytes = new Uint8Array(stored.length);
  for (let lane = 0; lane < stored.length; lane += LANE_BYTES) {
    bytes.set(wordBytes(stored.subarray(lane, lane + LANE_BYTES), order), lane);
  }
  return bytes;
}

/** Steps the calls of a message, and notes each block on the way. */
class BlockWatcher {
  readonly blocks: PaddedBlock[] = [];
  private readonly chip: Chip;
  private readonly core: CoreLayout;
  /** By word address. An array, since it is asked at every instruction. */
  private readonly markers: (InputMarker | undefined)[];
  /** Where the sponge's state was last seen, and what it held before the present block. */
  private stateAddress: number;
  private stateBefore = new Uint8Array(0);

  constructor(image: Uint8Array, core: CoreLayout, { markers, regions }: DebugInfo) {
    this.chip = new Chip(deviceOf(core), image);
    this.core = core;
    this.markers = new Array<undefined>(this.chip.flash.length / 2).fill(undefined);
    for (const marker of markers) {
      if (marker.kind === 'input') this.markers[marker.byteAddress / 2] = marker;
    }
    const state = regions.find(({ name, place }) => name === 'state' && place === 'context');
    this.stateAddress = core.data.context + (state?.offset ?? 0);
    boot(this.chip, core);
  }

  watch(message: Uint8Array, outputBytes: number): void {
    const { chip, core } = this;
    for (const call of messageCalls(core, message, outputBytes)) {
      prepareCall(chip, call);
      enterCall(chip, call);
      const lastCycle = chip.cycles + CALL_CYCLE_LIMIT;
      while (chip.pc !== core.code.ready) {
        if (chip.pc === core.code.block) this.runBlock(lastCycle);
        else this.step(lastCycle);
      }
      if (call.name === 'init') this.rememberState();
    }
  }

  private runBlock(lastCycle: number): void {
    const { chip } = this;
    const stackPointer = readPair(chip.data, SPL);
    const returnAddress = 2 * ((chip.data[stackPointer + 1] << 8) | chip.data[stackPointer + 2]);
    let block: PaddedBlock | undefined;
    while (chip.pc !== returnAddress) {
      const marker = this.markers[chip.pc / 2];
      if (marker) block ??= this.read(marker);
      this.step(lastCycle);
    }
    this.blocks.push(block ?? { bytes: new Uint8Array(0), isXored: false });
    this.rememberState();
  }

  private step(lastCycle: number): void {
    const { chip } = this;
    const stop = chip.cycles < lastCycle ? chip.step() : chip.run(0);
    if (stop) throw new ChipError(stop, chip);
  }

  private read(marker: InputMarker): PaddedBlock {
    const { data } = this.chip;
    const address = addressOf(marker, data, this.core.data.context);
    const found = data.slice(address, address + marker.bytes);
    if (marker.name === 'stored') return { bytes: inMessageOrder(found, marker), isXored: false };
    this.stateAddress = address;
    const change = found.map((byte, index) => byte ^ this.stateBefore[index]);
    return { bytes: inMessageOrder(change, marker), isXored: true };
  }

  private rememberState(): void {
    const { stateAddress } = this;
    this.stateBefore = this.chip.data.slice(stateAddress, stateAddress + this.core.blockBytes);
  }
}

/** One entry for each call of the block function, so an index is also the debugger's block number. */
export function readPaddedBlocks(
  image: Uint8Array,
  core: CoreLayout,
  debug: DebugInfo,
  message: Uint8Array,
  outputBytes = core.digestBytes,
): PaddedBlock[] {
  const watcher = new BlockWatcher(image, core, debug);
  watcher.watch(message, outputBytes);
  return watcher.blocks;
}
