/** The AES field, S-box and keyless round (FIPS 197), from their definitions. */

export function times(factor: number, byte: number) {
  let product = 0;
  for (; factor > 0; factor >>= 1, byte = (byte << 1) ^ (byte & 0x80 ? 0x11b : 0)) {
    if (factor & 1) product ^= byte;
  }
  return product;
}

const BYTES = Uint8Array.from({ length: 256 }, (_, byte) => byte);

/** `TIMES[factor][byte]`, for the small factors of the mixing matrices. */
export const TIMES = Array.from({ length: 8 }, (_, factor) =>
  BYTES.map((byte) => times(factor, byte)),
);

export const SBOX = BYTES.map((byte) => {
  const inverse = BYTES.find((other) => times(byte, other) === 1) ?? 0;
  const rotated = (bits) => (inverse << bits) | (inverse >> (8 - bits));
  return inverse ^ rotated(1) ^ rotated(2) ^ rotated(3) ^ rotated(4) ^ 0x63;
});

/** SubBytes, ShiftRows and MixColumns. Byte 4c + r is row r of column c. */
export function aesRound(state: Uint8Array) {
  const result = new Uint8Array(16);
  for (let column = 0; column < 4; column++) {
    const cell = (row) => SBOX[state[4 * ((column + row) % 4) + (row % 4)]];
    for (let row = 0; row < 4; row++) {
      result[4 * column + row] =
        TIMES[2][cell(row)] ^ TIMES[3][cell(row + 1)] ^ cell(row + 2) ^ cell(row + 3);
    }
  }
  return result;
}
