/** Collects what an ELF or HEX file puts into the EEPROM. */
import { ERASED_BYTE } from '../device/memory-map.ts';

/** The linker's addresses for the EEPROM start here. Fuses, lock bits and the signature follow. */
export const EEPROM_SPACE = 0x810000;
const SPACE_BYTES = 0x10000;

export class EepromImage {
  private readonly memory = new Uint8Array(SPACE_BYTES).fill(ERASED_BYTE);
  private size = 0;

  /** Takes only what lies in the EEPROM's space. */
  put(linkerAddress: number, contents: Uint8Array): void {
    const start = linkerAddress - EEPROM_SPACE;
    if (start < 0 || start >= SPACE_BYTES || contents.length === 0) return;
    const taken = contents.subarray(0, SPACE_BYTES - start);
    this.memory.set(taken, start);
    this.size = Math.max(this.size, start + taken.length);
  }

  /** Up to the last programmed byte. */
  bytes(): Uint8Array {
    return this.memory.slice(0, this.size);
  }
}
