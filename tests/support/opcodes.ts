/** Every opcode in flash, and seeded states to run one on. */
import { DEFAULT_DEVICE, sramBytes } from '../../sim/device/devices.ts';
import { EIND, existingBits, RAMPZ, SPL, writePair } from '../../sim/device/memory-map.ts';
import type { Instruction } from '../../sim/isa/decode.ts';
import { imageOfWords } from './instructions.ts';

type Below = (limit: number) => number;

const EDGE_BYTES = [0, 0, 1, 0x08, 0x0f, 0x10, 0x7f, 0x80, 0xfe, 0xff, 0xff];

/** Half the time a byte at which some flag changes its mind. */
export function testingByte(below: Below) {
  return below(2) ? EDGE_BYTES[below(EDGE_BYTES.length)] : below(256);
}

/** Images that hold all 65,536 opcodes between them, each followed by the word `after` gives. */
export function opcodeImages(after: (opcode: number) => number, device = DEFAULT_DEVICE) {
  const perImage = Math.min(0x4000, device.flashBytes / 4);
  return Array.from({ length: 0x10000 / perImage }, (_, part) => {
    const places = Array.from({ length: perImage }, (_, index) => ({
      opcode: part * perImage + index,
      byteAddress: 4 * index,
    }));
    return { places, image: imageOfWords(places.flatMap(({ opcode }) => [opcode, after(opcode)])) };
  });
}

/** Random registers and I/O, with SP, and the pointers if `instruction` needs them, inside SRAM. */
export function randomLowData(below: Below, { form }: Instruction, device = DEFAULT_DEVICE) {
  const data = new Uint8Array(device.sramStart);
  for (let address = 0; address < 0x60; address++) data[address] = testingByte(below);
  const inSram = () => {
    const address = ((device.sramStart + below(sramBytes(device))) & ~0xff) | testingByte(below);
    // There is room for a return address below, and for a displacement above.
    return address > device.sramStart + 2 && address < device.ramEnd - 63 ? address : inSram();
  };
  writePair(data, SPL, inSram());
  if (form.memory === 'load' || form.memory === 'store') {
    for (const pointer of [26, 28, 30]) writePair(data, pointer, inSram());
  }
  for (const address of [RAMPZ, EIND]) data[address] &= existingBits(device, address);
  return data;
}
