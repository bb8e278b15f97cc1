/** SHA-512 as FIPS 180-4 writes it, with every intermediate value, to check the chip against. */

const word = (value: bigint) => BigInt.asUintN(64, value);

export const rotr = (x: bigint, bits: number) =>
  word((x >> BigInt(bits)) | (x << BigInt(64 - bits)));

export const SIGMAS = {
  sigma0: (x: bigint) => rotr(x, 1) ^ rotr(x, 8) ^ (x >> 7n),
  sigma1: (x: bigint) => rotr(x, 19) ^ rotr(x, 61) ^ (x >> 6n),
  big_sigma0: (x: bigint) => rotr(x, 28) ^ rotr(x, 34) ^ rotr(x, 39),
  big_sigma1: (x: bigint) => rotr(x, 14) ^ rotr(x, 18) ^ rotr(x, 41),
};

const PRIMES: number[] = [];
for (let n = 2; PRIMES.length < 80; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** The first 64 bits of the fraction of a root. */
function rootFraction(prime: number, degree: bigint) {
  const scaled = BigInt(prime) << (64n * degree);
  let root = 0n;
  for (let bit = 1n << 70n; bit > 0n; bit >>= 1n) if ((root | bit) ** degree <= scaled) root |= bit;
  return word(root);
}

export const K = PRIMES.map((prime) => rootFraction(prime, 3n));

export function littleEndian(bytes: ArrayLike<number>) {
  return Array.from(bytes).reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
}

/** The only block of a message of up to 111 bytes. */
export function padded(message: Uint8Array) {
  const block = Buffer.alloc(128);
  block.set([...message, 0x80]);
  block.writeUInt16BE(8 * message.length, 126);
  return block;
}

/** Each round has its starting variables and its values, by the names of the markers. */
export function compress(state: bigint[], block: Buffer) {
  const w = Array.from({ length: 16 }, (_, t) => block.readBigUInt64BE(8 * t));
  let variables = state;
  const rounds = K.map((k, t) => {
    const [a, b, c, d, e, f, g, h] = variables;
    const values: Record<string, bigint> = { k };
    if (t >= 16) {
      values.sigma0 = SIGMAS.sigma0(w[t - 15]);
      values.sigma1 = SIGMAS.sigma1(w[t - 2]);
      w[t] = word(values.sigma1 + w[t - 7] + values.sigma0 + w[t - 16]);
    }
    values.w = w[t];
    values.ch = (e & f) ^ (~e & g);
    values.maj = (a & b) ^ (a & c) ^ (b & c);
    values.big_sigma0 = SIGMAS.big_sigma0(a);
    values.big_sigma1 = SIGMAS.big_sigma1(e);
    values.t1 = word(h + values.big_sigma1 + values.ch + k + w[t]);
    values.t2 = word(values.big_sigma0 + values.maj);
    values.new_a = word(values.t1 + values.t2);
    values.new_e = word(d + values.t1);
    variables = [values.new_a, a, b, c, values.new_e, e, f, g];
    return { variables: { a, b, c, d, e, f, g, h }, values };
  });
  return { rounds, state: state.map((value, index) => word(value + variables[index])) };
}

const SHA512_START = PRIMES.slice(0, 8).map((prime) => rootFraction(prime, 2n));

/** FIPS 180-4, 5.3.6. */
const truncatedStart = (name) =>
  compress(
    SHA512_START.map((value) => value ^ 0xa5a5a5a5a5a5a5a5n),
    padded(Buffer.from(name)),
  ).state;

export const INITIAL_STATES: Record<string, bigint[]> = {
  sha512: SHA512_START,
  sha384: PRIMES.slice(8, 16).map((prime) => rootFraction(prime, 2n)),
  'sha512-256': truncatedStart('SHA-512/256'),
  'sha512-224': truncatedStart('SHA-512/224'),
};
