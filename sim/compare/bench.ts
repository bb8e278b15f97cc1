/**
 * A core's figures as docs/cores.md defines them, measured afresh. Only addresses come from the
 * manifest. Three short messages do it, so that a page can measure every core as it opens.
 */
import { ChipError } from '../chip/chip-error.ts';
import { Chip } from '../chip/chip.ts';
import { deviceOf } from '../device/devices.ts';
import { RAMEND, readPair, SPL, SRAM_START } from '../device/memory-map.ts';
import { initCall, outputCalls, updateCall } from '../core/hash-calls.ts';
import { Hasher } from '../core/hasher.ts';
import {
  boot,
  CALL_CYCLE_LIMIT,
  CALL_INSTRUCTION_CYCLES,
  enterCall,
  prepareCall,
} from '../run/host-call.ts';
import type { HostCall } from '../run/host-call.ts';
import type { Machine } from '../chip/engine.ts';
import type { Core, CoreLayout } from '../image/manifest.ts';

/** The message length that the papers compare. */
export const USUAL_BYTES = 500;

/** The idle loop is one instruction, and the last of start-up. */
const IDLE_LOOP_BYTES = 2;
/** Two, so that a pushed byte cannot hide by being equal to the paint. */
const PAINTS = [0xa5, 0x5a];

/** What `avrhash bench --json` prints for a core. */
export interface Bench {
  id: string;
  blockCycles: number;
  /** By message length. */
  cycles: Record<typeof USUAL_BYTES, number>;
  longCyclesPerByte: number;
  flashBytes: number;
  ramBytes: number;
}

/** No core's timing depends on the message's bytes, so any will do. */
export function messageCycles(machine: Machine, core: CoreLayout, bytes: number): number {
  return new Hasher(machine, core).update(new Uint8Array(bytes)).final().cycles;
}

/** Makes a call, and gives the cycles of each call of the block function in it. */
export function timeBlocks(chip: Chip, blockEntry: number, call: HostCall): number[] {
  const idle = chip.pc;
  const lastCycle = chip.cycles + CALL_CYCLE_LIMIT;
  const blocks: number[] = [];
  prepareCall(chip, call);
  enterCall(chip, call);
  while (chip.pc !== idle) {
    if (chip.pc === blockEntry) {
      const { cycles, data } = chip;
      const stackPointer = readPair(data, SPL);
      const returnAddress = 2 * ((data[stackPointer + 1] << 8) | data[stackPointer + 2]);
      const stop = chip.run(lastCycle - cycles, returnAddress);
      if (stop.reason !== 'arrived') throw new ChipError(stop, chip);
      blocks.push(chip.cycles - cycles + CALL_INSTRUCTION_CYCLES);
    } else {
      const stop = chip.cycles < lastCycle ? chip.step() : chip.run(0);
      if (stop) throw new ChipError(stop, chip);
    }
  }
  return blocks;
}

/** Paints the free SRAM, does the work, and looks how far down the stack has disturbed the paint. */
function stackBytesOf({ data, stackLimit }: Chip, paint: number, work: () => unknown): number {
  data.fill(paint, stackLimit);
  work();
  let lowest = stackLimit;
  while (lowest <= RAMEND && data[lowest] === paint) lowest++;
  return RAMEND + 1 - lowest;
}

/** The paths that a message in one piece may miss: a buffered block, padding that spills, a squeeze. */
function unusualCalls(core: CoreLayout): HostCall[] {
  const { blockBytes, digestBytes, code } = core;
  return [
    initCall(core),
    updateCall(core, new Uint8Array(blockBytes - 1)),
    updateCall(core, new Uint8Array(blockBytes)),
    ...outputCalls(core, code.squeeze === undefined ? digestBytes : blockBytes + 1),
  ];
}

export function benchCore(core: Core, image: Uint8Array): Bench {
  const { id, blockBytes, code, data } = core;
  const chip = new Chip(deviceOf(core), image);
  boot(chip, core);

  // Whole blocks shorter than the usual message, with the same tail and so the same padding.
  const shorterBytes = (USUAL_BYTES % blockBytes) + blockBytes;
  let [usual, shorter, blockCycles] = [0, 0, 0];
  const stackBytes = Math.max(
    stackBytesOf(chip, PAINTS[0], () => (usual = messageCycles(chip, core, USUAL_BYTES))),
    stackBytesOf(chip, PAINTS[1], () => {
      shorter = messageCycles(chip, core, shorterBytes);
      blockCycles = Math.max(
        ...unusualCalls(core).flatMap((call) => timeBlocks(chip, code.block, call)),
      );
    }),
  );
  return {
    id,
    blockCycles,
    cycles: { [USUAL_BYTES]: usual },
    longCyclesPerByte: roundedTo((usual - shorter) / (USUAL_BYTES - shorterBytes), 1),
    flashBytes: image.length - code.ready - IDLE_LOOP_BYTES,
    ramBytes: data.staticEnd - SRAM_START - data.bufferBytes + stackBytes,
  };
}

export function roundedTo(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}
