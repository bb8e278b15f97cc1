/**
 * An ATmega128 that runs translated code. Whatever is unusual goes to the reference: every fault,
 * BREAK, a pointer into the registers, and the last few cycles before a limit.
 */
import { Chip } from '../sim/chip/chip.ts';
import type { Device } from '../sim/device/devices.ts';
import { DATA_BYTES, FLASH_BYTES } from '../sim/device/memory-map.ts';
import type { Stop } from '../sim/chip/stop.ts';
import type { Machine } from '../sim/chip/engine.ts';
import { HANDBACK, MEMORY, MEMORY_PAGES } from './layout.ts';
import { Traces } from './traces.ts';

/**
 * Translated code returns at least this often. That keeps its budget within 32 bits, and lets a
 * browser swap in optimised code, which it does only when a function is entered anew.
 */
const SLICE_CYCLES = 1 << 22;
const NOWHERE = -2;

export class WasmMachine implements Machine {
  readonly device: Device;
  readonly flash: Uint8Array;
  readonly data: Uint8Array;
  cycles = 0;
  stackLimit: number;
  /** How many cycles the reference has run in all. Ordinary code needs none. */
  referenceCycles = 0;

  private readonly reference: Chip;
  private readonly traces: Traces;
  private readonly integers: Int32Array;
  private byteAddress = 0;
  /** Where a cycle limit last fell. That can be anywhere, so it is a poor start for a trace. */
  private pausedAt = NOWHERE;

  constructor(device: Device, image: Uint8Array) {
    const memory = new WebAssembly.Memory({ initial: MEMORY_PAGES, maximum: MEMORY_PAGES });
    this.reference = new Chip(device, image);
    this.device = device;
    this.flash = this.reference.flash;
    this.stackLimit = this.reference.stackLimit;
    this.data = new Uint8Array(memory.buffer, 0, DATA_BYTES);
    this.integers = new Int32Array(memory.buffer);
    this.traces = new Traces(memory, this.reference);
  }

  get pc(): number {
    return this.byteAddress;
  }

  set pc(byteAddress: number) {
    this.byteAddress = byteAddress & (FLASH_BYTES - 2);
  }

  run(maxCycles: number, until = NOWHERE): Stop {
    const lastCycle = this.cycles + maxCycles;
    const goal = until & ~1;
    this.traces.addStop(goal);
    let needsReference = this.byteAddress === this.pausedAt && !this.traces.hasTrace(this.pausedAt);
    let nearLimit = false;

    while (this.byteAddress !== goal) {
      if (this.cycles >= lastCycle) {
        this.pausedAt = this.byteAddress;
        return { reason: 'cycle-limit', byteAddress: this.byteAddress, maxCycles };
      }
      if (needsReference || !this.traces.prepare(this.byteAddress)) {
        const stop = this.runReference(lastCycle, goal, nearLimit);
        if (stop) return stop;
        needsReference = false;
      } else {
        const budget = Math.min(Math.floor(lastCycle - this.cycles), SLICE_CYCLES);
        const handback = this.runTraces(budget, goal);
        nearLimit = handback === HANDBACK.lowBudget && budget !== SLICE_CYCLES;
        needsReference = nearLimit || handback === HANDBACK.unusualAccess;
      }
    }
    return { reason: 'arrived', byteAddress: until };
  }

  /** Gives the `HANDBACK` that ended it, or 0. */
  private runTraces(budget: number, goal: number): number {
    const { integers } = this;
    integers[MEMORY.budget / 4] = budget;
    integers[MEMORY.stackLimit / 4] = this.stackLimit;
    const outcome = this.traces.dispatch(this.byteAddress, goal);
    this.cycles += budget - integers[MEMORY.budget / 4];
    this.byteAddress = outcome & (FLASH_BYTES - 1);
    return outcome - this.byteAddress;
  }

  /** Steps up to the limit if `toLimit`, and otherwise to a jump's target or a trace's start. */
  private runReference(lastCycle: number, goal: number, toLimit: boolean): Stop | undefined {
    const { reference, traces } = this;
    reference.restore(this);
    reference.stackLimit = this.stackLimit;
    let stop: Stop | undefined;
    let resumable = false;
    while (!stop && !resumable && reference.pc !== goal && reference.cycles < lastCycle) {
      const from = reference.pc;
      stop = reference.step();
      const jumped = reference.pc <= from || reference.pc > from + 4;
      resumable = !toLimit && (jumped || traces.hasTrace(reference.pc));
    }
    this.referenceCycles += reference.cycles - this.cycles;
    this.data.set(reference.data);
    this.byteAddress = reference.pc;
    this.cycles = reference.cycles;
    return stop;
  }
}
