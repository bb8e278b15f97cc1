/** The padded message as the chip saw it, read at the core's `input` markers. */
import { onCallOf, onReturn } from '../run/observers.ts';
import { Runner } from '../run/runner.ts';
import type { Observer } from '../run/runner.ts';
import { addressOf, NONE } from '../run/scene.ts';
import { wordBytes } from '../run/words.ts';
import type { DebugInfo } from '../image/debug-info.ts';
import type { CoreLayout } from '../image/manifest.ts';
import type { InputMarker } from '../image/markers.ts';
import { finish } from '../task.ts';
import { messageProgram } from './hash-calls.ts';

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

/** One entry for each call of the block function, so an index is also the debugger's block number. */
export function readPaddedBlocks(
  image: Uint8Array,
  core: CoreLayout,
  debug: DebugInfo,
  message: Uint8Array,
  outputBytes = core.digestBytes,
): PaddedBlock[] {
  const runner = new Runner(messageProgram({ core, image, debug }, message, outputBytes));
  const { data } = runner.chip;
  const blocks: PaddedBlock[] = [];
  let present: PaddedBlock | undefined;

  // Where the sponge's state was last seen, and what it held before the present block.
  const state = debug.regions.find(({ name, place }) => name === 'state' && place === 'context');
  let stateAddress = core.data.context + (state?.offset ?? 0);
  let stateBefore = new Uint8Array(0);
  function rememberState(): void {
    stateBefore = data.slice(stateAddress, stateAddress + core.blockBytes);
  }

  function read(marker: InputMarker): PaddedBlock {
    const address = addressOf(marker, data, core.data.context);
    const found = data.slice(address, address + marker.bytes);
    if (marker.name === 'stored') return { bytes: inMessageOrder(found, marker), isXored: false };
    stateAddress = address;
    const change = found.map((byte, index) => byte ^ stateBefore[index]);
    return { bytes: inMessageOrder(change, marker), isXored: true };
  }

  const inputs: Observer = {
    after(_, { markersHere, scene }) {
      if (!markersHere || scene.block === NONE) return;
      for (const marker of markersHere) if (marker.kind === 'input') present ??= read(marker);
    },
  };
  finish(
    runner.runToEnd([
      onCallOf(core.code.block, () => () => {
        blocks.push(present ?? { bytes: new Uint8Array(0), isXored: false });
        present = undefined;
        rememberState();
      }),
      inputs,
      onReturn(({ name }) => {
        if (name === 'init') rememberState();
      }),
    ]),
  );
  return blocks;
}
