/** What the models of the hashes on 32-bit words and 64-byte blocks share. */

export type Order = 'BE' | 'LE';
/** Told the state words at the start of every round. */
export type OnRound = (words: ArrayLike<number | bigint>) => void;

export const rotl = (word: number, bits: number) => (word << bits) | (word >>> (32 - bits));
export const rotr = (word: number, bits: number) => rotl(word, 32 - bits);

/** The message, 80, zeros, and its length in bits. */
export function padded(message: Uint8Array, order: Order) {
  const bytes = Buffer.alloc(64 * Math.ceil((message.length + 9) / 64));
  bytes.set(message);
  bytes[message.length] = 0x80;
  bytes[`writeBigUInt64${order}`](BigInt(8 * message.length), bytes.length - 8);
  return bytes;
}

export function blocksOf(bytes: Buffer, order: Order) {
  return Array.from({ length: bytes.length / 64 }, (_, block) =>
    Array.from({ length: 16 }, (_, index) => bytes[`readUInt32${order}`](64 * block + 4 * index)),
  );
}

export function bytesOf(words: Uint32Array, order: Order) {
  const bytes = Buffer.alloc(4 * words.length);
  words.forEach((word, index) => bytes[`writeUInt32${order}`](word, 4 * index));
  return bytes;
}

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, _, all) =>
  all.every((other) => other >= number || number % other !== 0),
);

/** The first 32 bits of the fractions of a root of the first primes. */
export function rootFractions(root: (prime: number) => number, count: number) {
  return Uint32Array.from(PRIMES.slice(0, count), (prime) => (root(prime) % 1) * 2 ** 32);
}
