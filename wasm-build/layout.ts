/** What the host, the dispatcher and the translated code agree on. */
import { DATA_BYTES, FLASH_BYTES } from '../sim/device/memory-map.ts';

/** Offsets in the WebAssembly memory. The chip's data comes first, so its addresses carry over. */
export const MEMORY = {
  /** 32 bits: the cycles that translated code may still spend. */
  budget: DATA_BYTES,
  /** 32 bits: the machine's `stackLimit`. */
  stackLimit: DATA_BYTES + 4,
  flash: 0x2000,
  /** 32 bits for each flash word: the table index of the trace that starts there, or 0. */
  slots: 0x2000 + FLASH_BYTES,
} as const;

const PAGE_BYTES = 0x10000;
export const MEMORY_PAGES = Math.ceil((MEMORY.slots + 2 * FLASH_BYTES) / PAGE_BYTES);

/** A trace returns the flash byte address to go on at, plus one of these if it cannot go on. */
export const HANDBACK = {
  /** An access ahead lies outside SRAM: it faults, or reaches a register through a pointer. */
  unusualAccess: FLASH_BYTES,
  /** The budget might run out before the trace's end. */
  lowBudget: 2 * FLASH_BYTES,
} as const;
