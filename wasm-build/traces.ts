/** One machine's translated code. Each trace is translated when control first reaches its start. */
import type { Chip } from '../sim/chip/chip.ts';
import { FLASH_BYTES } from '../sim/device/memory-map.ts';
import type { Instruction } from '../sim/isa/decode.ts';
import { moduleOf } from './binary.ts';
import { DISPATCHER } from './dispatcher.ts';
import type { Dispatch } from './dispatcher.ts';
import { emit } from './emit.ts';
import { MEMORY } from './layout.ts';
import { choosePath } from './path.ts';
import type { Surroundings } from './path.ts';
import { translatePath } from './trace.ts';

const FLASH_WORDS = FLASH_BYTES / 2;
/** Each trace is a module, with memory mappings of its own. Code beyond this many stays slow. */
export const MAX_TRACES = 4000;

export class Traces implements Surroundings {
  readonly flash: Uint8Array;
  readonly dispatch: Dispatch;
  count = 0;

  private readonly host: { memory: WebAssembly.Memory; table: WebAssembly.Table };
  private readonly reference: Chip;
  private readonly slots: Uint32Array;
  private readonly stops = new Set<number>();
  /** By flash word: 1 if a trace passes through it, other than at its start. */
  private readonly passed = new Uint8Array(FLASH_WORDS);

  constructor(memory: WebAssembly.Memory, reference: Chip) {
    this.reference = reference;
    this.host = { memory, table: new WebAssembly.Table({ element: 'anyfunc', initial: 64 }) };
    this.flash = reference.flash;
    new Uint8Array(memory.buffer).set(this.flash, MEMORY.flash);
    this.slots = new Uint32Array(memory.buffer, MEMORY.slots, FLASH_WORDS);
    this.dispatch = this.compile(DISPATCHER) as Dispatch;
  }

  instructionAt(byteAddress: number): Instruction | undefined {
    return this.reference.instructionAt(byteAddress);
  }

  hasTrace(byteAddress: number): boolean {
    return this.slots[byteAddress >> 1] > 0;
  }

  isStop(byteAddress: number): boolean {
    return this.stops.has(byteAddress);
  }

  /** From now on, control reaches this address only through the dispatcher. */
  addStop(byteAddress: number): void {
    if (this.stops.has(byteAddress)) return;
    this.stops.add(byteAddress);
    if (!this.passed[byteAddress >> 1]) return;
    this.slots.fill(0);
    this.passed.fill(0);
    this.count = 0;
  }

  /** Makes sure that a trace starts here. False if the reference must run this code. */
  prepare(byteAddress: number): boolean {
    if (this.hasTrace(byteAddress)) return true;
    if (this.count === MAX_TRACES) return false;
    const path = choosePath(byteAddress, this);
    if (path.steps.length === 0) return false;

    const trace = this.compile(moduleOf(emit(translatePath(path))));
    const { table } = this.host;
    const slot = ++this.count;
    if (slot === table.length) table.grow(slot);
    table.set(slot, trace);
    this.slots[byteAddress >> 1] = slot;
    for (const { instruction } of path.steps.slice(1))
      this.passed[instruction.byteAddress >> 1] = 1;
    return true;
  }

  private compile(bytes: Uint8Array<ArrayBuffer>): WebAssembly.ExportValue {
    return new WebAssembly.Instance(new WebAssembly.Module(bytes), { host: this.host }).exports.run;
  }
}
