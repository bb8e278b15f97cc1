/** Explains a call that stopped, or that broke its caller's things, by stepping through it again. */
import type { Chip, Snapshot } from '../chip/chip.ts';
import { DATA_BYTES, readPair, REGISTER_COUNT, SPL, SREG } from '../device/memory-map.ts';
import { describeStop } from '../chip/stop.ts';
import type { Stop } from '../chip/stop.ts';
import { writesData } from '../isa/accesses.ts';
import type { Instruction } from '../isa/decode.ts';
import { FLAG } from '../isa/form.ts';
import { counted, grouped, hexAddress } from '../text/numbers.ts';

/** An instruction, and when it was about to run. */
export interface Step {
  byteAddress: number;
  cycle: number;
}

export interface Trouble extends Step {
  kind: 'convention' | 'stack' | 'fault' | 'runaway';
  text: string;
}

/** Long enough for several turns of a loop over rounds. */
const LOOP_WATCH_CYCLES = 200_000;

/** Calls `note` with each register and data address that the instruction just run has written. */
export function forEachWritten(
  chip: Chip,
  instruction: Instruction,
  note: (address: number) => void,
): void {
  for (let mask = instruction.registersWritten; mask !== 0; mask &= mask - 1)
    note(31 - Math.clz32(mask & -mask));
  if (instruction.flagsWritten & FLAG.I) note(SREG);
  if (writesData(instruction)) note(chip.lastAccessAddress);
}

interface Replayed {
  /** By data address. */
  lastWriters: (Step | undefined)[];
  /** The first return that did not lead back to its call. All that follows it is noise. */
  badReturn?: Trouble;
}

function replay(chip: Chip, entered: Snapshot, endCycle: number): Replayed {
  chip.restore(entered);
  const lastWriters = new Array<Step | undefined>(DATA_BYTES).fill(undefined);
  const frameHere = (): { stackPointer: number; target: number } => {
    const stackPointer = readPair(chip.data, SPL);
    return { stackPointer, target: readPair(chip.data, stackPointer + 1) };
  };
  const frames = [frameHere()];
  while (chip.cycles <= endCycle && frames.length > 0) {
    const step = { byteAddress: chip.pc, cycle: chip.cycles };
    const instruction = chip.instructionAt(chip.pc);
    if (instruction?.form.flow === 'return') {
      const [called, now] = [frames[frames.length - 1], frameHere()];
      const left = called.stackPointer - now.stackPointer;
      if (left !== 0) {
        const cause = left > 0 ? 'left on the stack' : 'too many taken off the stack';
        const text = `This return goes astray: pushes and pops do not match, with ${counted(Math.abs(left), 'byte')} ${cause}.`;
        return { lastWriters, badReturn: { kind: 'stack', text, ...step } };
      }
      if (now.target !== called.target) {
        const address = now.stackPointer + ((now.target ^ called.target) & 0xff ? 1 : 2);
        const text = `This overwrites a return address on the stack, at ${hexAddress(address)}.`;
        return {
          lastWriters,
          badReturn: { kind: 'stack', text, ...(lastWriters[address] ?? step) },
        };
      }
      frames.pop();
    }
    if (chip.step() || !instruction) break;
    forEachWritten(chip, instruction, (address) => (lastWriters[address] = step));
    // A call to the next instruction only makes room on the stack.
    if (instruction.form.flow === 'call' && chip.pc !== step.byteAddress + instruction.bytes)
      frames.push(frameHere());
  }
  return { lastWriters };
}

/** The jump back of the outermost loop that the chip is caught in. */
function closingJump(chip: Chip): number {
  let best = { byteAddress: chip.pc, stackPointer: -1, span: 0 };
  for (const end = chip.cycles + LOOP_WATCH_CYCLES; chip.cycles < end;) {
    const byteAddress = chip.pc;
    const flow = chip.instructionAt(byteAddress)?.form.flow;
    if (chip.step()) break;
    const span = byteAddress - chip.pc;
    if (span < 0 || (flow !== 'jump' && flow !== 'branch')) continue;
    const stackPointer = readPair(chip.data, SPL);
    if ((stackPointer - best.stackPointer || span - best.span) > 0)
      best = { byteAddress, stackPointer, span };
  }
  return best.byteAddress;
}

/** The chip must stand where it stopped. `entered` is the moment after the host's CALL. */
export function explainStop(chip: Chip, entered: Snapshot, name: string, stop: Stop): Trouble {
  const cycle = chip.cycles;
  const byteAddress = stop.reason === 'cycle-limit' ? closingJump(chip) : stop.byteAddress;
  const { badReturn } = replay(chip, entered, cycle);
  if (badReturn) return badReturn;
  if (stop.reason === 'cycle-limit') {
    const text = `${name} had not ended after ${grouped(stop.maxCycles)} cycles. This closes the loop that it is in.`;
    return { kind: 'runaway', text, byteAddress, cycle };
  }
  const isStack = stop.reason === 'fault' && stop.fault.kind.startsWith('stack');
  return {
    kind: isStack ? 'stack' : 'fault',
    text: describeStop(stop, chip),
    byteAddress,
    cycle,
  };
}

function breachText(name: string, addresses: number[]): string {
  const [first] = addresses;
  if (first === 1) return `${name} returns with r1 not zero. This writes it last.`;
  if (first === SREG) return `${name} returns with the interrupt flag changed.`;
  if (first >= REGISTER_COUNT)
    return `${name} writes to its caller’s memory, at ${hexAddress(first)}, outside the context and the output.`;
  const registers = addresses.map((register) => `r${register}`).join(', ');
  const them = addresses.length > 1 ? 'them' : 'it';
  return `${name} does not preserve ${registers}. This writes ${them} last.`;
}

/** `changed` are the data addresses that the call had to keep. The chip is left as it was found. */
export function explainBreaches(
  chip: Chip,
  entered: Snapshot,
  name: string,
  changed: number[],
): Trouble[] {
  const returned = chip.snapshot();
  const { lastWriters, badReturn } = replay(chip, entered, returned.cycles);
  chip.restore(returned);
  if (badReturn) return [badReturn];
  // Neighbouring registers are mostly written by one macro, and make one finding.
  const groups: number[][] = [];
  for (const address of changed) {
    const group = groups.at(-1);
    const last = group?.at(-1);
    const joins = last !== undefined && last > 1 && (last > SREG || last === address - 1);
    if (joins) group?.push(address);
    else groups.push([address]);
  }
  return groups.map((addresses) => ({
    kind: 'convention',
    text: breachText(name, addresses),
    ...(lastWriters[addresses[0]] ?? { byteAddress: entered.pc, cycle: entered.cycles }),
  }));
}
