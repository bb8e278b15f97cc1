/** SP 800-90A's Hash_DRBG (10.1.1) on node:crypto and BigInt, to check the firmware against. */
import { createHash } from 'node:crypto';
import type { Step } from '../../../sim/drbg/steps.ts';

const number = (bytes: Uint8Array) => BigInt(`0x${Buffer.from(bytes).toString('hex')}`);

export class HashDrbgModel {
  v = 0n;
  c = 0n;
  reseedCounter = 0;
  readonly algorithm: string;
  readonly seedBits: number;

  constructor(algorithm: string) {
    this.algorithm = algorithm;
    this.seedBits = this.hash().length > 32 ? 888 : 440;
  }

  hash(...parts: ArrayLike<number>[]) {
    const input = Buffer.concat(parts.map((part) => Uint8Array.from(part)));
    return createHash(this.algorithm).update(input).digest();
  }

  bytes(value: bigint) {
    const digits = BigInt.asUintN(this.seedBits, value).toString(16);
    return Buffer.from(digits.padStart(this.seedBits / 4, '0'), 'hex');
  }

  /** The output, which is empty unless the step generates. */
  run(step: Step): Buffer {
    if (step.kind === 'generate') return this.generate(step.bytes, step.additional);
    if (step.kind === 'instantiate') this.seed(step.entropy, step.nonce, step.personalization);
    else if (step.kind === 'reseed')
      this.seed([1], this.bytes(this.v), step.entropy, step.additional);
    else Object.assign(this, { v: 0n, c: 0n, reseedCounter: 0 });
    return Buffer.alloc(0);
  }

  private stream(length: number, block: (index: number) => Buffer) {
    const count = Math.ceil(length / this.hash().length);
    return Buffer.concat(Array.from({ length: count }, (_, index) => block(index))).subarray(
      0,
      length,
    );
  }

  private derive(...input: ArrayLike<number>[]) {
    const bits = [0, 0, this.seedBits >> 8, this.seedBits & 0xff];
    return number(
      this.stream(this.seedBits / 8, (index) => this.hash([index + 1], bits, ...input)),
    );
  }

  private seed(...material: ArrayLike<number>[]) {
    this.v = this.derive(...material);
    this.c = this.derive([0], this.bytes(this.v));
    this.reseedCounter = 1;
  }

  private generate(length: number, additional: Uint8Array) {
    if (additional.length > 0) this.v += number(this.hash([2], this.bytes(this.v), additional));
    const output = this.stream(length, (index) => this.hash(this.bytes(this.v + BigInt(index))));
    this.v += number(this.hash([3], this.bytes(this.v))) + this.c + BigInt(this.reseedCounter++);
    return output;
  }
}
