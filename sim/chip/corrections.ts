/**
 * Where avr8js 0.21.1 differs from the instruction set manual on legal code:
 *
 * - H comes from bit 0 instead of bit 3, and SBIW writes it though it should not.
 * - NEG misses V (and so S) for 0x80.
 * - SBC, SBCI and CPC miss Z when the difference is -256.
 * - FMULSU inverts Z.
 * - CBI takes one cycle instead of two.
 * - ELPM uses all of RAMPZ, of which only bit 0 exists.
 */
import { avrInstruction } from 'avr8js';
import type { CPU } from 'avr8js';
import type { Instruction } from '../isa/decode.ts';
import { FLAG } from '../isa/form.ts';
import { RAMPZ, SREG } from './memory-map.ts';

/** Runs one instruction on avr8js and leaves what the real chip would. */
export type Executor = (cpu: CPU, instruction: Instruction) => void;

/** A carry into bit 4 shows as a difference between that bit of the result and of the operands. */
function halfCarry(left: number, right: number, result: number): number {
  return (left ^ right ^ result) & 0x10 ? FLAG.H : 0;
}

function arithmetic(sign: 1 | -1): Executor {
  return (cpu, { d, r, k, flagsRead }) => {
    const { data } = cpu;
    const before = data[SREG];
    const left = data[d];
    const right = r < 0 ? k : data[r];
    const result = (left + sign * (right + (before & flagsRead & FLAG.C))) & 0xff;
    avrInstruction(cpu);
    const keptZero = result === 0 ? before & flagsRead & FLAG.Z : 0;
    data[SREG] = (data[SREG] & ~FLAG.H) | halfCarry(left, right, result) | keptZero;
  };
}

const addition = arithmetic(1);
const subtraction = arithmetic(-1);

const CORRECTED: Partial<Record<string, Executor>> = {
  add: addition,
  adc: addition,
  sub: subtraction,
  subi: subtraction,
  sbc: subtraction,
  sbci: subtraction,
  cp: subtraction,
  cpc: subtraction,
  cpi: subtraction,
  neg(cpu, { d }) {
    const operand = cpu.data[d];
    avrInstruction(cpu);
    const overflow = operand === 0x80 ? FLAG.V | FLAG.S : 0;
    cpu.data[SREG] = ((cpu.data[SREG] & ~FLAG.H) | halfCarry(0, operand, cpu.data[d])) ^ overflow;
  },
  sbiw(cpu) {
    const keptHalfCarry = cpu.data[SREG] & FLAG.H;
    avrInstruction(cpu);
    cpu.data[SREG] = (cpu.data[SREG] & ~FLAG.H) | keptHalfCarry;
  },
  fmulsu(cpu) {
    avrInstruction(cpu);
    cpu.data[SREG] ^= FLAG.Z;
  },
  elpm(cpu) {
    // The host may have set bits that do not exist.
    cpu.data[RAMPZ] &= 1;
    avrInstruction(cpu);
  },
  cbi(cpu) {
    avrInstruction(cpu);
    cpu.cycles++;
  },
};

/** The corrected way to run an instruction, or undefined where avr8js is right as it is. */
export function correctionFor(instruction: Instruction): Executor | undefined {
  return CORRECTED[instruction.form.mnemonic];
}
