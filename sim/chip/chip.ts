/** An exact ATmega128: avr8js, corrected, and stopped where it would carry on silently. */
import { CPU } from 'avr8js';
import type { Engine, Machine } from '../engine.ts';
import { accessBytes, addressFinder } from '../isa/accesses.ts';
import { decode, foreignMnemonic } from '../isa/decode.ts';
import type { Instruction } from '../isa/decode.ts';
import { executorFor } from './corrections.ts';
import type { Executor } from './corrections.ts';
import {
  DATA_BYTES,
  FLASH_BYTES,
  programmedFlash,
  RAMEND,
  RAMPZ,
  readPair,
  SRAM_START,
} from './memory-map.ts';
import type { Fault, Stop } from './stop.ts';

export interface Snapshot {
  data: Uint8Array;
  pc: number;
  cycles: number;
}

/** What is worked out once for each instruction that runs. */
interface Prepared {
  instruction: Instruction;
  execute: Executor;
  dataBytes: number;
  findAddress: (data: Uint8Array) => number;
  halts: boolean;
}

const FLASH_WORDS = FLASH_BYTES / 2;
// A local name: under Vitest each use of an import is a call.
const LAST_ADDRESS = RAMEND;
const ERASED_WORD = 0xffff;

export class Chip implements Machine {
  readonly flash: Uint8Array;
  readonly data: Uint8Array;
  stackLimit = SRAM_START;
  /** The lowest data address that the last instruction with a data access touched. */
  lastAccessAddress = -1;

  private readonly cpu: CPU;
  private readonly prepared = new Array<Prepared | undefined>(FLASH_WORDS).fill(undefined);

  constructor(image: Uint8Array) {
    const flash = programmedFlash(image);
    this.flash = flash;
    // avr8js chooses its 16-bit program counter by the size of this buffer.
    this.cpu = new CPU(new Uint16Array(flash.buffer), DATA_BYTES - SRAM_START);
    this.data = this.cpu.data;
    this.cpu.SP = 0;
    this.cpu.writeHooks[RAMPZ] = (value) => {
      this.data[RAMPZ] = value & 1;
      return true;
    };
  }

  get pc(): number {
    return this.cpu.pc * 2;
  }

  set pc(byteAddress: number) {
    this.cpu.pc = (byteAddress >> 1) & (FLASH_WORDS - 1);
  }

  get cycles(): number {
    return this.cpu.cycles;
  }

  set cycles(cycles: number) {
    this.cpu.cycles = cycles;
  }

  instructionAt(byteAddress: number): Instruction | undefined {
    return (this.prepared[byteAddress >> 1] ?? this.prepare(byteAddress))?.instruction;
  }

  /** Runs one instruction, or changes nothing and says why it cannot. */
  step(): Stop | undefined {
    const { cpu } = this;
    const prepared = this.prepared[cpu.pc] ?? this.prepare(this.pc);
    if (prepared === undefined) return this.faultHere(this.opcodeFault());
    const { instruction } = prepared;
    if (prepared.dataBytes > 0) {
      const fault = this.checkAccess(prepared);
      if (fault) return this.faultHere(fault);
    } else if (prepared.halts) {
      return instruction.form.flow === 'stop'
        ? { reason: 'break', byteAddress: this.pc }
        : this.faultHere({ kind: 'unmodelled-instruction' });
    }

    prepared.execute(cpu, instruction);
    // A relative jump below address 0 wraps to the top of flash.
    cpu.pc &= FLASH_WORDS - 1;
    return undefined;
  }

  run(maxCycles: number, until = -2): Stop {
    const { cpu } = this;
    const lastCycle = cpu.cycles + maxCycles;
    const untilWord = until >> 1;
    while (cpu.pc !== untilWord) {
      if (cpu.cycles >= lastCycle)
        return { reason: 'cycle-limit', byteAddress: this.pc, maxCycles };
      const stop = this.step();
      if (stop) return stop;
    }
    return { reason: 'arrived', byteAddress: until };
  }

  snapshot(): Snapshot {
    return { data: this.data.slice(), pc: this.pc, cycles: this.cycles };
  }

  restore({ data, pc, cycles }: Snapshot): void {
    this.data.set(data);
    this.pc = pc;
    this.cycles = cycles;
  }

  private prepare(byteAddress: number): Prepared | undefined {
    const instruction = decode(this.flash, byteAddress);
    if (!instruction) return undefined;
    const { flow } = instruction.form;
    return (this.prepared[byteAddress >> 1] = {
      instruction,
      execute: executorFor(instruction),
      dataBytes: accessBytes(instruction),
      findAddress: addressFinder(instruction),
      halts: flow === 'stop' || flow === 'unmodelled',
    });
  }

  private checkAccess({ instruction, dataBytes, findAddress }: Prepared): Fault | undefined {
    const lowest = findAddress(this.data);
    const highest = lowest + dataBytes - 1;
    const { memory } = instruction.form;
    if (memory === 'pop' && (highest > LAST_ADDRESS || lowest < SRAM_START)) {
      return { kind: 'stack-underflow', dataAddress: highest };
    }
    if (highest > LAST_ADDRESS) return { kind: 'bad-address', dataAddress: highest };
    if (memory === 'push' && lowest < this.stackLimit) {
      return { kind: 'stack-overflow', dataAddress: Math.max(lowest, 0) };
    }
    this.lastAccessAddress = lowest;
    return undefined;
  }

  private opcodeFault(): Fault {
    const opcode = readPair(this.flash, this.pc);
    if (opcode === ERASED_WORD) return { kind: 'erased-flash' };
    return { kind: foreignMnemonic(opcode) ? 'foreign-instruction' : 'reserved-opcode' };
  }

  private faultHere(fault: Fault): Stop {
    return { reason: 'fault', byteAddress: this.pc, fault };
  }
}

export const avr8jsEngine: Engine = {
  name: 'avr8js',
  load: (image) => Promise.resolve(new Chip(image)),
};
