/** The default chip's memory map, from its datasheet, for tests that run on no other. */
export const FLASH_BYTES = 0x20000;
export const SRAM_START = 0x100;
export const RAMEND = 0x10ff;
export const DATA_BYTES = RAMEND + 1;
