/** Which data bytes the next step reads and writes: registers, SP, SREG and memory alike. */
import { EIND, RAMPZ, readPair, REGISTER_COUNT, SPH, SPL, SREG } from '../device/memory-map.ts';
import type { HostCall } from '../run/host-call.ts';
import { accessAddress, readsData, writesData } from '../isa/accesses.ts';
import type { Instruction } from '../isa/decode.ts';
import type { Runner } from '../run/runner.ts';

export const READ = 1;
export const WRITE = 2;

/** An instruction or a host call, with the data that it accesses: for a call, its return address. */
export type Action = { dataAddress: number; dataBytes: number } & (
  { instruction: Instruction; call?: undefined } | { instruction?: undefined; call: HostCall }
);

export function nextAction({ chip, nextCall, nextInstruction }: Runner): Action | undefined {
  if (nextCall) {
    const dataBytes = chip.device.returnAddressBytes;
    return { call: nextCall, dataAddress: readPair(chip.data, SPL) + 1 - dataBytes, dataBytes };
  }
  return (
    nextInstruction && {
      instruction: nextInstruction,
      dataAddress: accessAddress(nextInstruction, chip.data),
      dataBytes: nextInstruction.dataBytes,
    }
  );
}

/** READ, WRITE or both, for an instruction's own load or store. */
export function dataUse(instruction: Instruction): number {
  return (readsData(instruction) ? READ : 0) | (writesData(instruction) ? WRITE : 0);
}

function within(address: number, first: number, count: number): boolean {
  return address >= first && address < first + count;
}

function hostTouch({ args, input }: HostCall, address: number): number {
  const writes =
    within(address, 26 - 2 * args.length, 2 * args.length) ||
    within(address, SPL, 2) ||
    (input !== undefined && within(address, input.address, input.bytes.length));
  return writes ? WRITE : 0;
}

/** READ, WRITE, both or 0: what an action does to the byte at `address`. */
export function touchOf(action: Action, address: number): number {
  const { instruction, call } = action;
  const isAccessed = within(address, action.dataAddress, action.dataBytes);
  if (call) return isAccessed ? WRITE : hostTouch(call, address);
  let touch = isAccessed ? dataUse(instruction) : 0;
  if (address < REGISTER_COUNT) {
    if ((instruction.registersRead >>> address) & 1) touch |= READ;
    if ((instruction.registersWritten >>> address) & 1) touch |= WRITE;
  } else if (address === SREG) {
    if (instruction.flagsRead) touch |= READ;
    if (instruction.flagsWritten) touch |= WRITE;
  } else if (address === SPL || address === SPH) {
    const { memory } = instruction.form;
    if (memory === 'push' || memory === 'pop') touch |= READ | WRITE;
  } else if (address === RAMPZ && instruction.form.feature === 'elpm') {
    touch |= instruction.pointer?.mode === 'increment' ? READ | WRITE : READ;
  } else if (address === EIND && instruction.form.feature === 'eijmp') {
    touch |= READ;
  }
  return touch;
}
