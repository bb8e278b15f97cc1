/**
 * The 32-bit values that a trace computes. They never change once made, constants fold, and each
 * knows its range, which is what removes most masks and bounds checks.
 */
import { OP } from './binary.ts';

export type Value = { min: number; max: number } & (
  | { kind: 'constant' }
  | { kind: 'operation'; opcode: number; left: Value; right: Value }
  | { kind: 'load'; opcode: number; address: Value; offset: number }
  | { kind: 'choice'; condition: Value; ifSo: Value; ifNot: Value }
  /** Carried round a loop. It takes the first source on entry and another on each repeat. */
  | { kind: 'variable'; sources: Value[] }
) & {
    /** Operations on this value and a constant, so that each is made once. */
    derived?: Operation[];
  };

export type Variable = Extract<Value, { kind: 'variable' }>;
type Operation = Extract<Value, { kind: 'operation' }>;
type Operand = Value | number;
type Range = readonly [min: number, max: number];

const ANY: Range = [-0x80000000, 0x7fffffff];
const BIT: Range = [0, 1];

const BYTES = Array.from({ length: 0x100 }, (_, byte): Value => ({
  kind: 'constant',
  min: byte,
  max: byte,
}));

export function constant(value: number): Value {
  return value >= 0 && value <= 0xff ? BYTES[value] : { kind: 'constant', min: value, max: value };
}

export function variable(initial: Value, [min, max]: Range = ANY): Variable {
  return { kind: 'variable', sources: [initial], min, max };
}

export function loadByte(address: Value, offset: number): Value {
  return { kind: 'load', opcode: OP.load8, address, offset, min: 0, max: 0xff };
}

export function loadInteger(offset: number): Value {
  return {
    kind: 'load',
    opcode: OP.load32,
    address: constant(0),
    offset,
    min: ANY[0],
    max: ANY[1],
  };
}

interface Rules {
  fold: (left: number, right: number) => number;
  range: (left: Value, right: Value) => Range;
  /** Whether this constant on the right leaves the left operand as it is. */
  keeps?: (left: Value, right: number) => boolean;
  commutes?: boolean;
}

function operation(opcode: number, rules: Rules): (left: Operand, right: Operand) => Value {
  const apply = (left: Value, right: Value): Value => {
    if (left.kind === 'constant') {
      if (right.kind === 'constant') return constant(rules.fold(left.min, right.min) | 0);
      if (rules.commutes) return apply(right, left);
    } else if (right.kind === 'constant') {
      if (rules.keeps?.(left, right.min)) return left;
      const known = left.derived?.find(
        (each) => each.opcode === opcode && each.right.min === right.min,
      );
      if (known) return known;
    }

    let range = rules.range(left, right);
    if (range[0] < ANY[0] || range[1] > ANY[1]) range = ANY;
    const min = range[0];
    const max = range[1];
    if (min === max) return constant(min);
    const result: Operation = {
      kind: 'operation',
      opcode,
      left,
      right,
      min,
      max,
      derived: undefined,
    };
    if (right.kind === 'constant') left.derived = left.derived?.concat(result) ?? [result];
    return result;
  };
  return (left, right) => apply(asValue(left), asValue(right));
}

function asValue(operand: Operand): Value {
  return typeof operand === 'number' ? constant(operand) : operand;
}

/** The smallest run of low ones that covers a number that is not negative. */
function onesOver(value: number): number {
  return value === 0 ? 0 : -1 >>> Math.clz32(value);
}

function mixedBits(left: Value, right: Value): Range {
  return left.min < 0 || right.min < 0 ? ANY : [0, onesOver(left.max | right.max)];
}

const zeroKeeps = (_: Value, right: number): boolean => right === 0;

export const add = operation(OP.add, {
  fold: (left, right) => left + right,
  range: (left, right) => [left.min + right.min, left.max + right.max],
  keeps: zeroKeeps,
  commutes: true,
});

export const subtract = operation(OP.subtract, {
  fold: (left, right) => left - right,
  range: (left, right) => [left.min - right.max, left.max - right.min],
  keeps: zeroKeeps,
});

export const multiply = operation(OP.multiply, {
  fold: Math.imul,
  range: (left, right) =>
    left.min < 0 || right.min < 0 ? ANY : [left.min * right.min, left.max * right.max],
  commutes: true,
});

export const and = operation(OP.and, {
  fold: (left, right) => left & right,
  range(left, right) {
    if (left.min < 0) return right.min < 0 ? ANY : [0, right.max];
    return [0, right.min < 0 ? left.max : Math.min(left.max, right.max)];
  },
  keeps: (left, mask) => left.min >= 0 && (onesOver(left.max) & ~mask) === 0,
  commutes: true,
});

export const or = operation(OP.or, {
  fold: (left, right) => left | right,
  range: mixedBits,
  keeps: zeroKeeps,
  commutes: true,
});

export const xor = operation(OP.xor, {
  fold: (left, right) => left ^ right,
  range: mixedBits,
  keeps: zeroKeeps,
  commutes: true,
});

/** Both shifts are by constants only. */
export const shiftLeft: (value: Value, bits: number) => Value = operation(OP.shiftLeft, {
  fold: (value, bits) => value << bits,
  range: ({ min, max }, bits) => [min * (1 << bits.min), max * (1 << bits.min)],
  keeps: zeroKeeps,
});

/** Shifts zeros in. */
export const shiftRight: (value: Value, bits: number) => Value = operation(OP.shiftRight, {
  fold: (value, bits) => value >>> bits,
  range: ({ min, max }, bits) =>
    min < 0 ? [0, -1 >>> bits.min] : [min >>> bits.min, max >>> bits.min],
  keeps: zeroKeeps,
});

function comparison(
  opcode: number,
  holds: (left: number, right: number) => boolean,
): (left: Operand, right: Operand) => Value {
  return operation(opcode, { fold: (left, right) => Number(holds(left, right)), range: () => BIT });
}

export const equal = comparison(OP.equal, (left, right) => left === right);
export const unequal = comparison(OP.unequal, (left, right) => left !== right);
export const less = comparison(OP.less, (left, right) => left < right);
export const aboveUnsigned = comparison(OP.aboveUnsigned, (a, b) => a >>> 0 > b >>> 0);

/** Both values are computed, and no branch is needed. */
export function choose(condition: Value, ifSo: Value, ifNot: Value): Value {
  if (condition.kind === 'constant') return condition.min === 0 ? ifNot : ifSo;
  if (ifSo === ifNot) return ifSo;
  const [min, max] = [Math.min(ifSo.min, ifNot.min), Math.max(ifSo.max, ifNot.max)];
  return { kind: 'choice', condition, ifSo, ifNot, min, max };
}

export function lowByte(value: Value): Value {
  return and(value, 0xff);
}

export function bitOf(value: Value, bit: number): Value {
  return and(shiftRight(value, bit), 1);
}
