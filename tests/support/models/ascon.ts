/** Ascon-Hash256 as NIST SP 800-232 writes it, with the initial state computed and not stored. */

const INITIAL_VALUE = 0x0000080100cc0002n;
const RATE_BYTES = 8;
const ROTATIONS = [
  [19n, 28n],
  [61n, 39n],
  [1n, 6n],
  [10n, 17n],
  [7n, 41n],
];

const rotr = (word: bigint, bits: bigint) =>
  BigInt.asUintN(64, (word >> bits) | (word << (64n - bits)));

function permute(state: bigint[], onRound?: (words: bigint[]) => void) {
  let x = [...state];
  for (let round = 0; round < 12; round++) {
    onRound?.([...x]);
    x[2] ^= BigInt(0xf0 - 15 * round);
    x[0] ^= x[4];
    x[4] ^= x[3];
    x[2] ^= x[1];
    x = x.map((word, i, all) => word ^ (~all[(i + 1) % 5] & all[(i + 2) % 5]));
    x[1] ^= x[0];
    x[0] ^= x[4];
    x[3] ^= x[2];
    x[2] = BigInt.asUintN(64, ~x[2]);
    x = x.map((word, i) => word ^ rotr(word, ROTATIONS[i][0]) ^ rotr(word, ROTATIONS[i][1]));
  }
  return x;
}

/** `onRound` sees the state at the start of each round that depends on the message. */
export function asconHash256(message: Uint8Array, onRound?: (words: bigint[]) => void) {
  const padded = Buffer.alloc(message.length - (message.length % RATE_BYTES) + RATE_BYTES);
  padded.set(message);
  padded[message.length] = 1;

  let state = permute([INITIAL_VALUE, 0n, 0n, 0n, 0n]);
  for (let at = 0; at < padded.length; at += RATE_BYTES) {
    state[0] ^= padded.readBigUInt64LE(at);
    state = permute(state, onRound);
  }
  const digest = Buffer.alloc(32);
  for (let at = 0; at < digest.length; at += RATE_BYTES) {
    if (at > 0) state = permute(state, onRound);
    digest.writeBigUInt64LE(state[0], at);
  }
  return digest;
}
