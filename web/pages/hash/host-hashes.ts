/** Independent implementations, which only ever check a digest that the chip has made. */
import { blake256 } from '@noble/hashes/blake1.js';
import { sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha384, sha512, sha512_256 } from '@noble/hashes/sha2.js';
import {
  keccak_256,
  sha3_224,
  sha3_256,
  sha3_384,
  sha3_512,
  shake128,
  shake256,
} from '@noble/hashes/sha3.js';

export interface HostHash {
  update(chunk: Uint8Array): unknown;
  digest(): Uint8Array;
}

const FIXED: Partial<Record<string, { create(): HostHash }>> = {
  blake256,
  keccak256: keccak_256,
  sha1,
  sha256,
  sha384,
  sha512,
  'sha512-256': sha512_256,
  'sha3-224': sha3_224,
  'sha3-256': sha3_256,
  'sha3-384': sha3_384,
  'sha3-512': sha3_512,
};

const EXTENDABLE: Partial<Record<string, typeof shake128>> = { shake128, shake256 };

/** Undefined for an algorithm that @noble/hashes lacks. */
export function hostHash(algorithm: string, outputBytes: number): HostHash | undefined {
  return FIXED[algorithm]?.create() ?? EXTENDABLE[algorithm]?.create({ dkLen: outputBytes });
}
