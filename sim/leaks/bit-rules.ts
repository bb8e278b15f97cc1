/**
 * How secret bits pass through instructions that touch only registers and flags.
 *
 * `secret` has a mask for every byte of `data`. A clear bit is a promise: that bit of `data` is
 * the same for every value of the secrets. So a rule may use public bits, and never secret ones.
 */
import { REGISTER_COUNT, SREG } from '../device/memory-map.ts';
import type { Instruction } from '../isa/decode.ts';
import { FLAG } from '../isa/form.ts';

/** Updates `secret` for an instruction that is about to run on `data`. */
export type BitRule = (data: Uint8Array, secret: Uint8Array) => void;
type RuleMaker = (instruction: Instruction) => BitRule;

// Local names: under Vitest each use of an import is a call, and these run millions of times.
const STATUS = SREG;
const { C, Z, N, V, S, H, T } = FLAG;

/**
 * Bit n tells whether the carry into bit n of `a + b + carry` is secret. A carry can only rise
 * with its inputs, so it is public if the least and the greatest sum agree on it.
 */
export function secretCarries(
  a: number,
  aSecret: number,
  b: number,
  bSecret: number,
  carry: number,
  carrySecret: number,
): number {
  const least = (a & ~aSecret) + (b & ~bSecret) + (carry & ~carrySecret);
  const greatest = (a | aSecret) + (b | bSecret) + (carry | carrySecret);
  return least ^ greatest ^ aSecret ^ bSecret;
}

/** One public 1 is enough to know that a value is not zero. */
export function isZeroSecret(value: number, valueSecret: number): boolean {
  return valueSecret !== 0 && (value & ~valueSecret) === 0;
}

function markFlags(secret: Uint8Array, written: number, flags: number): void {
  secret[STATUS] = (secret[STATUS] & ~written) | (flags & written);
}

/** Z, N, V and S of a sum whose sign is the bit `top`. V is the XOR of the carries beside it. */
function sumFlags(sum: number, sumSecret: number, carries: number, top: number): number {
  return (
    (isZeroSecret(sum, sumSecret) ? Z : 0) |
    (sumSecret & top ? N | S : 0) |
    (carries & (3 * top) ? V | S : 0) |
    (carries & (2 * top) ? C : 0)
  );
}

/** A subtraction adds the inverted operand and the inverted borrow. `constant` is INC's 1. */
function arithmetic(subtracts: boolean, constant?: number): RuleMaker {
  return ({ d, r, k, flagsRead, flagsWritten, registersWritten }) => {
    const invert = subtracts ? 0xff : 0;
    // A register less itself is 0, whatever it held.
    const kept = subtracts && d === r ? 0 : 0xff;
    return (data, secret) => {
      const a = data[d];
      const b = (r < 0 ? (constant ?? k) : data[r]) ^ invert;
      const aSecret = secret[d] & kept;
      const bSecret = r < 0 ? 0 : secret[r] & kept;
      const carry = ((data[STATUS] & flagsRead) ^ invert) & C;
      const flagsSecret = secret[STATUS] & flagsRead;
      const carries = secretCarries(a, aSecret, b, bSecret, carry, flagsSecret & C);
      const sum = (a + b + carry) & 0xff;
      // A register plus itself is a shift: its bits cancel, and only the carries are left.
      const sumSecret = (d === r ? carries : carries | aSecret | bSecret) & 0xff;
      let flags = sumFlags(sum, sumSecret, carries, 0x80) | (carries & 0x10 ? H : 0);
      if (flagsSecret & Z) flags |= (sum & ~sumSecret) === 0 ? Z : 0;
      else if (flagsRead & ~data[STATUS] & Z) flags &= ~Z;
      if (registersWritten !== 0) secret[d] = sumSecret;
      markFlags(secret, flagsWritten, flags);
    };
  };
}

function wordArithmetic(sign: 1 | -1): RuleMaker {
  return ({ d, k, flagsWritten }) => {
    const [b, carry] = sign > 0 ? [k, 0] : [k ^ 0xffff, 1];
    return (data, secret) => {
      const a = data[d] | (data[d + 1] << 8);
      const aSecret = secret[d] | (secret[d + 1] << 8);
      const carries = secretCarries(a, aSecret, b, 0, carry, 0);
      const sumSecret = (carries | aSecret) & 0xffff;
      secret[d] = sumSecret;
      secret[d + 1] = sumSecret >> 8;
      const flags = sumFlags((a + b + carry) & 0xffff, sumSecret, carries, 0x8000);
      markFlags(secret, flagsWritten, flags);
    };
  };
}

/** V is cleared and COM sets C, so both become public. */
function logic(operation: 'and' | 'or' | 'xor', constant?: number): RuleMaker {
  return ({ d, r, k, flagsWritten }) =>
    (data, secret) => {
      const a = data[d];
      const b = r < 0 ? (constant ?? k) : data[r];
      const aSecret = secret[d];
      const bSecret = r < 0 ? 0 : secret[r];
      let result = a ^ b;
      let resultSecret = d === r ? 0 : aSecret | bSecret;
      if (operation === 'and') {
        result = a & b;
        resultSecret = (aSecret | bSecret) & (a | aSecret) & (b | bSecret);
      } else if (operation === 'or') {
        result = a | b;
        resultSecret = (aSecret | bSecret) & (~a | aSecret) & (~b | bSecret);
      }
      secret[d] = resultSecret;
      markFlags(secret, flagsWritten, sumFlags(result, resultSecret, 0, 0x80));
    };
}

/** The top bit is 0 (LSR), itself (ASR) or the carry (ROR). V is N xor C, so S is C. */
function shiftRight(keptTop: number): RuleMaker {
  return ({ d, flagsRead, flagsWritten }) => {
    const shifted = (bytes: Uint8Array): number =>
      (bytes[d] >> 1) | (bytes[d] & keptTop) | ((bytes[STATUS] & flagsRead) << 7);
    return (data, secret) => {
      const resultSecret = shifted(secret);
      const flags =
        (isZeroSecret(shifted(data), resultSecret) ? Z : 0) |
        (resultSecret & 0x80 ? N | V : 0) |
        (secret[d] & 1 ? C | V | S : 0);
      secret[d] = resultSecret;
      markFlags(secret, flagsWritten, flags);
    };
  };
}

const FINER_RULES: Partial<Record<string, RuleMaker>> = {
  add: arithmetic(false),
  adc: arithmetic(false),
  inc: arithmetic(false, 1),
  sub: arithmetic(true),
  sbc: arithmetic(true),
  subi: arithmetic(true),
  sbci: arithmetic(true),
  cp: arithmetic(true),
  cpc: arithmetic(true),
  cpi: arithmetic(true),
  dec: arithmetic(true, 1),
  adiw: wordArithmetic(1),
  sbiw: wordArithmetic(-1),
  and: logic('and'),
  andi: logic('and'),
  or: logic('or'),
  ori: logic('or'),
  eor: logic('xor'),
  com: logic('xor', 0xff),
  lsr: shiftRight(0),
  ror: shiftRight(0),
  asr: shiftRight(0x80),
  swap:
    ({ d }) =>
    (_, secret) => {
      secret[d] = (secret[d] << 4) | (secret[d] >> 4);
    },
  bst:
    ({ d, b }) =>
    (_, secret) => {
      markFlags(secret, T, secret[d] & (1 << b) ? T : 0);
    },
  bld:
    ({ d, b }) =>
    (_, secret) => {
      secret[d] = (secret[d] & ~(1 << b)) | (secret[STATUS] & T ? 1 << b : 0);
    },
  mov:
    ({ d, r }) =>
    (_, secret) => {
      secret[d] = secret[r];
    },
  movw:
    ({ d, r }) =>
    (_, secret) => {
      secret[d] = secret[r];
      secret[d + 1] = secret[r + 1];
    },
};

function registersIn(mask: number): number[] {
  return Array.from({ length: REGISTER_COUNT }, (_, register) => register).filter(
    (register) => (mask >>> register) & 1,
  );
}

/** From the instruction table alone: one secret bit read makes all that is written secret. */
function tableRule(instruction: Instruction): BitRule {
  const { flagsRead, flagsWritten } = instruction;
  const read = registersIn(instruction.registersRead);
  const written = registersIn(instruction.registersWritten);
  return (_, secret) => {
    let inputs = secret[STATUS] & flagsRead;
    for (const register of read) inputs |= secret[register];
    const outputs = inputs === 0 ? 0 : 0xff;
    for (const register of written) secret[register] = outputs;
    markFlags(secret, flagsWritten, outputs);
  };
}

export function bitRule(instruction: Instruction): BitRule {
  return (FINER_RULES[instruction.form.mnemonic] ?? tableRule)(instruction);
}
