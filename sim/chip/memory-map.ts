/** The ATmega128's address spaces. Data addresses 0 to 31 are the registers. */

export const FLASH_BYTES = 0x20000;
export const ERASED_BYTE = 0xff;

export const REGISTER_COUNT = 32;
/** IN and OUT count from here. */
export const IO_START = 0x20;
export const RAMPZ = 0x5b;
export const SPL = 0x5d;
export const SPH = 0x5e;
export const SREG = 0x5f;
export const SRAM_START = 0x100;
export const RAMEND = 0x10ff;
export const DATA_BYTES = RAMEND + 1;

/** The little-endian 16-bit value at a data address: a register pair, or SP at `SPL`. */
export function readPair(data: Uint8Array, address: number): number {
  return data[address] | (data[address + 1] << 8);
}

export function writePair(data: Uint8Array, address: number, value: number): void {
  data[address] = value;
  data[address + 1] = value >> 8;
}

/** The whole flash after programming `image` into an erased chip. */
export function programmedFlash(image: Uint8Array): Uint8Array<ArrayBuffer> {
  const flash = new Uint8Array(FLASH_BYTES).fill(ERASED_BYTE);
  flash.set(image);
  return flash;
}
