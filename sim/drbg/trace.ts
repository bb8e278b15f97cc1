/** Runs a step on avr8js and watches it: each hash, with its input as it lay in SRAM. */
import { ChipError } from '../chip/chip-error.ts';
import type { Chip } from '../chip/chip.ts';
import { readPair, SPL } from '../device/memory-map.ts';
import {
  CALL_CYCLE_LIMIT,
  CALL_INSTRUCTION_CYCLES,
  enterCall,
  prepareCall,
} from '../run/host-call.ts';
import type { DrbgLayout } from '../image/manifest.ts';
import type { Task } from '../task.ts';
import { callResult, readState } from './run.ts';
import type { DrbgState, StepResult } from './run.ts';
import { likelyHashes, placeInputs, stepCalls } from './steps.ts';
import type { InputName, PlacedInput, Step } from './steps.ts';

export type PieceName = InputName | 'header' | 'prefix' | 'V' | 'data';
export type Purpose = 'derive-v' | 'derive-c' | 'additional' | 'hashgen' | 'update';

export interface Piece {
  name: PieceName;
  bytes: Uint8Array;
}

export interface HashCall {
  purpose: Purpose;
  /** Hash_df's counter, or 0. */
  counter: number;
  pieces: Piece[];
  digest: Uint8Array;
  cycles: number;
  /** Its calls of the block function, which count from the step's first. */
  firstBlock: number;
  blocks: number;
  /** Whether the shortcut ran in place of round 0's θ, ρ and π. */
  reused: boolean;
  /** In Hash_df on whole Keccak lanes: the state after the first block's first θ, ρ and π. */
  firstRound?: Uint8Array;
}

export interface TracedStep extends StepResult {
  step: Step;
  hashes: HashCall[];
  /** As the step left it. */
  state: DrbgState;
}

const KECCAK_STATE_BYTES = 200;
/** The arguments of `hash_pieces` in `firmware/drbg/primitives.h`, and the size of a piece. */
const INPUT_REGISTER = 22;
const COUNT_REGISTER = 20;
const COUNTER_REGISTER = 18;
const PIECE_BYTES = 4;

function piecesAt({ data }: Chip, drbg: DrbgLayout, inputs: PlacedInput[]): Piece[] {
  const pieces = Array.from({ length: data[COUNT_REGISTER] }, (_, index): Piece => {
    const entry = readPair(data, INPUT_REGISTER) + PIECE_BYTES * index;
    const address = readPair(data, entry);
    const bytes = data.slice(address, address + readPair(data, entry + 2));
    if (address === drbg.data.v) return { name: 'V', bytes };
    if (address === drbg.data.hashgenData) return { name: 'data', bytes };
    const input = inputs.find((each) => each.address === address && each.bytes.length > 0);
    return { name: input?.name ?? (bytes.length > 1 ? 'header' : 'prefix'), bytes };
  });
  return pieces.filter(({ bytes }) => bytes.length > 0);
}

function purposeOf([first, second]: Piece[]): Purpose {
  if (first.name === 'data') return 'hashgen';
  if (first.name === 'prefix') return first.bytes[0] === 0x02 ? 'additional' : 'update';
  return second.name === 'prefix' && second.bytes[0] === 0x00 ? 'derive-c' : 'derive-v';
}

function advance(chip: Chip, lastCycle: number): void {
  const stop = chip.cycles < lastCycle ? chip.step() : chip.run(0);
  if (stop) throw new ChipError(stop, chip);
}

/** Runs from the entry of `hash_pieces` through its return. */
function watchHash(
  chip: Chip,
  drbg: DrbgLayout,
  inputs: PlacedInput[],
): Omit<HashCall, 'firstBlock'> {
  const { data } = chip;
  const { block, afterPi, reuse } = drbg.code;
  const { context, digest } = drbg.data;
  const firstCycle = chip.cycles - CALL_INSTRUCTION_CYCLES;
  const lastCycle = firstCycle + CALL_CYCLE_LIMIT;
  const stackPointer = readPair(data, SPL);
  const returnAddress = 2 * ((data[stackPointer + 1] << 8) | data[stackPointer + 2]);
  const counter = data[COUNTER_REGISTER];
  const pieces = piecesAt(chip, drbg, inputs);

  let blocks = 0;
  let reused = false;
  let firstRound: Uint8Array | undefined;
  for (let { pc } = chip; pc !== returnAddress; pc = chip.pc) {
    if (pc === block) blocks++;
    else if (pc === reuse) reused = true;
    else if (pc === afterPi && counter > 0)
      firstRound ??= data.slice(context, context + KECCAK_STATE_BYTES);
    advance(chip, lastCycle);
  }
  return {
    purpose: purposeOf(pieces),
    counter,
    pieces,
    digest: data.slice(digest, digest + drbg.digestBytes),
    cycles: chip.cycles - firstCycle,
    blocks,
    reused,
    firstRound,
  };
}

/** Pauses after each hash. Throws an InputError if the step is refused. */
export function* traceStep(chip: Chip, drbg: DrbgLayout, step: Step): Task<TracedStep> {
  const firstCycle = chip.cycles;
  const inputs = placeInputs(drbg, step);
  const expected = likelyHashes(drbg, [step]);
  const hashes: HashCall[] = [];
  const outputs: number[][] = [];
  let firstBlock = 0;

  for (const call of stepCalls(drbg, step)) {
    prepareCall(chip, call);
    enterCall(chip, call);
    const lastCycle = chip.cycles + CALL_CYCLE_LIMIT;
    while (chip.pc !== drbg.code.ready) {
      if (chip.pc === drbg.code.hashPieces) {
        const hash = watchHash(chip, drbg, inputs);
        hashes.push({ ...hash, firstBlock });
        firstBlock += hash.blocks;
        yield Math.min(1, hashes.length / expected);
      } else {
        advance(chip, lastCycle);
      }
    }
    outputs.push(Array.from(callResult(chip, call)));
  }
  return {
    step,
    hashes,
    output: Uint8Array.from(outputs.flat()),
    cycles: chip.cycles - firstCycle,
    state: readState(chip, drbg),
  };
}
