/** Refuses an ELF file that is not a program for this chip, and says what it is. */
import { InputError } from '../errors.ts';

const FIELD_OFFSET = { wordSize: 4, byteOrder: 5, type: 16, machine: 18, flags: 36 };
const AVR = 83;
const TYPE = { object: 1, program: 2 };

const MACHINES: Partial<Record<number, string>> = {
  3: 'x86',
  8: 'MIPS',
  20: 'PowerPC',
  21: '64-bit PowerPC',
  40: 'ARM',
  62: 'x86-64',
  94: 'Xtensa',
  105: 'MSP430',
  183: '64-bit ARM',
  185: 'AVR32',
  243: 'RISC-V',
};

/** avr-gcc's architectures whose stack frames or data addresses differ from the ATmega128's. */
function foreignFamily(architecture: number): string | undefined {
  if (architecture === 6) return 'an AVR with a 3-byte program counter, such as the ATmega2560';
  if (architecture === 100) return 'an AVR with 16 registers, such as the ATtiny10';
  return architecture > 100 ? 'an AVR with the XMEGA core' : undefined;
}

/** `file` must hold a whole header. */
export function checkElfTarget(file: Uint8Array): void {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const littleEndian = file[FIELD_OFFSET.byteOrder] === 1;
  const machine = view.getUint16(FIELD_OFFSET.machine, littleEndian);
  if (machine !== AVR) {
    const name = MACHINES[machine] ?? `another processor (machine ${machine})`;
    throw new InputError(`This is an ELF file for ${name}, not for the 8-bit AVR.`);
  }
  const type = view.getUint16(FIELD_OFFSET.type, littleEndian);
  if (type === TYPE.object)
    throw new InputError('This is an AVR object file. Link it into a program first.');
  if (type !== TYPE.program || !littleEndian || file[FIELD_OFFSET.wordSize] !== 1)
    throw new InputError('This AVR ELF file is damaged: its header is not that of a program.');
  const family = foreignFamily(file[FIELD_OFFSET.flags] & 0x7f);
  if (family)
    throw new InputError(`This is an ELF file for ${family}. Build it with -mmcu=atmega128.`);
}
