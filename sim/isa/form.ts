/** The vocabulary of the instruction table. */
import type { Feature } from '../device/devices.ts';

/** SREG's bits, from bit 0 up. */
export const FLAG_NAMES = 'CZNVSHTI';

export const FLAG = { C: 1, Z: 2, N: 4, V: 8, S: 16, H: 32, T: 64, I: 128 } as const;

export const POINTER_REGISTER = { X: 26, Y: 28, Z: 30 } as const;
export type PointerName = keyof typeof POINTER_REGISTER;

export type Use = 'read' | 'write' | 'both';

/** Names register `base + scale * field`, and the next one too if `bytes` is 2. */
export interface RegisterOperand {
  kind: 'register';
  field: 'd' | 'r';
  base: number;
  scale: number;
  bytes: 1 | 2;
  use: Use;
}

export interface PointerOperand {
  kind: 'pointer';
  pointer: PointerName;
  mode: 'plain' | 'increment' | 'decrement' | 'displaced';
}

export interface NumberOperand {
  kind: 'immediate' | 'bit' | 'flag' | 'io' | 'address' | 'relative' | 'absolute';
}

export type Operand = RegisterOperand | PointerOperand | NumberOperand;

/** Where control goes next. `stop` is BREAK; `unmodelled` needs hardware that is not emulated. */
export type Flow = 'next' | 'branch' | 'skip' | 'jump' | 'call' | 'return' | 'stop' | 'unmodelled';

/** What is touched beyond registers. `modify` reads a byte and writes it back. */
export type MemoryUse = 'load' | 'store' | 'modify' | 'push' | 'pop' | 'flash';

/** One encoding of one instruction. */
export interface Form {
  mnemonic: string;
  /**
   * The opcode as the instruction set manual prints it: 16 or 32 bits, with `d` and `r` for
   * registers, `k` for a constant or an address, and `b` for a bit or flag number.
   */
  pattern: string;
  operands: Operand[];
  /** Only chips with this feature have it. */
  feature?: Feature;
  /**
   * With a 2-byte return address. A taken branch costs one more; a skip costs one more for each
   * word skipped.
   */
  cycles: number;
  flow: Flow;
  memory?: MemoryUse;
  /** SREG masks. */
  flagsRead: number;
  flagsWritten: number;
  /** Registers used without being named, such as MUL's r1:r0. */
  impliedReads: number[];
  impliedWrites: number[];
  /** Plain words, with `{d}`, `{r}`, `{k}`, `{b}`, `{memory}` and `{target}` to fill in. */
  meaning: string;
}

/** The SREG mask of letters such as `ZC`. */
export function flagMask(letters: string): number {
  return Array.from(letters).reduce((mask, letter) => mask | (1 << FLAG_NAMES.indexOf(letter)), 0);
}
