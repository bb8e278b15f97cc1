/** A core's figures, as docs/cores.md defines them. */
import { ChipError } from '../chip/chip-error.ts';
import { Chip } from '../chip/chip.ts';
import { deviceOf } from '../device/devices.ts';
import { RAMEND, readPair, SPL, SRAM_START } from '../device/memory-map.ts';
import type { Core, CoreLayout } from '../image/manifest.ts';
import { writesData } from '../isa/accesses.ts';
import { messageCalls } from './hash-calls.ts';
import { Hasher } from './hasher.ts';
import {
  boot,
  CALL_CYCLE_LIMIT,
  CALL_INSTRUCTION_CYCLES,
  enterCall,
  prepareCall,
} from '../run/host-call.ts';

export type Figures = Pick<Core, 'blockCycles' | 'cycles500' | 'ramBytes'>;

/** Steps through a message that takes every path: buffered, whole blocks, padding that spills. */
function watchMessage(chip: Chip, core: CoreLayout): { blockCycles: number; stackBytes: number } {
  const message = new Uint8Array(core.data.bufferBytes + 2 * core.blockBytes - 1);
  const outputBytes = core.code.squeeze === undefined ? core.digestBytes : 2 * core.blockBytes;
  let lowestStackByte = RAMEND;
  let blockCycles = 0;
  let block: { firstCycle: number; stackPointer: number } | undefined;

  for (const call of messageCalls(core, message, outputBytes)) {
    prepareCall(chip, call);
    enterCall(chip, call);
    const lastCycle = chip.cycles + CALL_CYCLE_LIMIT;
    while (chip.pc !== core.code.ready) {
      const instruction = chip.instructionAt(chip.pc);
      const stackPointer = readPair(chip.data, SPL);
      if (chip.pc === core.code.block) block ??= { firstCycle: chip.cycles, stackPointer };
      const stop = chip.cycles < lastCycle ? chip.step() : chip.run(0);
      if (stop) throw new ChipError(stop, chip);

      // SP is half old and half new while a frame is set up, so it counts only when in use.
      if (instruction && writesData(instruction) && chip.lastAccessAddress >= SRAM_START) {
        lowestStackByte = Math.min(lowestStackByte, readPair(chip.data, SPL) + 1);
      }
      if (instruction?.form.flow === 'return' && stackPointer === block?.stackPointer) {
        blockCycles = Math.max(
          blockCycles,
          chip.cycles - block.firstCycle + CALL_INSTRUCTION_CYCLES,
        );
        block = undefined;
      }
    }
  }
  return { blockCycles, stackBytes: RAMEND + 1 - lowestStackByte };
}

export function measureCore(image: Uint8Array, core: CoreLayout): Figures {
  const chip = new Chip(deviceOf(core), image);
  boot(chip, core);
  const cycles500 = new Hasher(chip, core).update(new Uint8Array(500)).final().cycles;
  const { blockCycles, stackBytes } = watchMessage(chip, core);
  const staticBytes = core.data.staticEnd - SRAM_START - core.data.bufferBytes;
  return { blockCycles, cycles500, ramBytes: staticBytes + stackBytes };
}
