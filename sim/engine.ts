/** What the site and the command line need from an emulator. avr8js is the reference. */
import type { Stop } from './chip/stop.ts';

export type EngineName = 'avr8js' | 'wasm';

/** An ATmega128 with an image in its flash, fresh from reset: all data zero, SP included. */
export interface Machine {
  /** All 128 KB; never written. */
  readonly flash: Uint8Array;
  /** Registers, I/O and SRAM, at their data addresses. The host may change them between runs. */
  readonly data: Uint8Array;
  /** The flash byte address of the next instruction. */
  pc: number;
  cycles: number;
  /** The lowest data address that a push or call may write. */
  stackLimit: number;
  /**
   * Runs instructions while fewer than `maxCycles` have passed in this run. Arriving at the flash
   * byte address `until` ends it, before anything else is checked.
   */
  run(maxCycles: number, until?: number): Stop;
}

export interface Engine {
  readonly name: EngineName;
  load(image: Uint8Array): Promise<Machine>;
}
