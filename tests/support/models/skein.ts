/** Skein-512-256, version 1.3. Typed arrays do the wrapping at 64 bits. */
import type { OnRound } from './words32.ts';

const ROTATIONS = [
  [46n, 36n, 19n, 37n],
  [33n, 27n, 14n, 42n],
  [17n, 49n, 36n, 39n],
  [44n, 9n, 54n, 56n],
  [39n, 30n, 34n, 24n],
  [13n, 50n, 10n, 17n],
  [25n, 29n, 39n, 43n],
  [8n, 35n, 56n, 22n],
];
const PERMUTATION = [2, 1, 4, 7, 6, 5, 0, 3];
export const TYPE = { configuration: 4n, message: 48n, output: 63n };

function threefish(key: BigUint64Array, [t0, t1]: bigint[], plain: BigUint64Array, onRound?) {
  const k = [...key, key.reduce((all, word) => all ^ word, 0x1bd11bdaa9fc1a22n)];
  const t = [t0, t1, t0 ^ t1];
  let v = plain.slice();
  function addSubkey(s: number) {
    const extras = [0n, 0n, 0n, 0n, 0n, t[s % 3], t[(s + 1) % 3], BigInt(s)];
    extras.forEach((extra, i) => (v[i] += k[(s + i) % 9] + extra));
  }
  for (let round = 0; round < 72; round++) {
    onRound?.(v);
    if (round % 4 === 0) addSubkey(round / 4);
    ROTATIONS[round % 8].forEach((bits, j) => {
      const odd = v[2 * j + 1];
      v[2 * j] += odd;
      v[2 * j + 1] = ((odd << bits) | (odd >> (64n - bits))) ^ v[2 * j];
    });
    v = v.map((_, i, mixed) => mixed[PERMUTATION[i]]);
  }
  addSubkey(18);
  return v;
}

/** `before` counts bytes of the same run that `state` has already taken in. */
export function ubi(state: BigUint64Array, data: Uint8Array, type, onRound?: OnRound, before = 0n) {
  for (let start = 0; start === 0 || start < data.length; start += 64) {
    const end = Math.min(start + 64, data.length);
    const block = new BigUint64Array(8);
    new Uint8Array(block.buffer).set(data.subarray(start, end));
    const [first, last] = [start === 0 && before === 0n, end === data.length].map(BigInt);
    const tweak = [before + BigInt(end), (type << 56n) | (first << 62n) | (last << 63n)];
    state = threefish(state, tweak, block, onRound).map((word, i) => word ^ block[i]);
  }
  return state;
}

const CONFIGURATION = Buffer.alloc(32);
CONFIGURATION.write('SHA3');
CONFIGURATION.writeUInt16LE(1, 4); // the version
CONFIGURATION.writeUInt16LE(256, 8); // the digest's bits
export const INITIAL_STATE = ubi(new BigUint64Array(8), CONFIGURATION, TYPE.configuration);

export function digestOf(state: BigUint64Array, onRound?: OnRound) {
  return new Uint8Array(ubi(state, new Uint8Array(8), TYPE.output, onRound).buffer, 0, 32);
}

export function skein512to256(message: Uint8Array, onRound?: OnRound) {
  return digestOf(ubi(INITIAL_STATE, message, TYPE.message, onRound), onRound);
}
