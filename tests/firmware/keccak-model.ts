/** FIPS 202's step mappings on 25 BigInt lanes (index x + 5y), sharing no table with the firmware. */

const MASK = (1n << 64n) - 1n;
const FIVE = [0, 1, 2, 3, 4];

export function rotateLeft(lane: bigint, bits: number) {
  return ((lane << BigInt(bits)) | (lane >> BigInt(64 - bits))) & MASK;
}

/** π's cycle from lane (1,0), with ρ's offset for each lane (algorithm 2). */
export const PI_CYCLE = (() => {
  let [x, y] = [1, 0];
  return Array.from({ length: 24 }, (_, t) => {
    const from = x + 5 * y;
    [x, y] = [y, (2 * x + 3 * y) % 5];
    return { from, to: x + 5 * y, offset: (((t + 1) * (t + 2)) / 2) % 64 };
  });
})();

/** Algorithms 5 and 6. */
function roundConstant(round: number) {
  let constant = 0n;
  for (let t = 0, register = 1; t < 7 * round + 7; t++) {
    if (t >= 7 * round) constant |= BigInt(register & 1) << BigInt(2 ** (t % 7) - 1);
    register = (register << 1) ^ ((register >> 7) * 0x171);
  }
  return constant;
}

/** One round, with everything that it works out on the way. */
function runRound(start: bigint[], round: number) {
  const C = FIVE.map((x) => FIVE.reduce((parity, y) => parity ^ start[x + 5 * y], 0n));
  const D = FIVE.map((x) => C[(x + 4) % 5] ^ rotateLeft(C[(x + 1) % 5], 1));
  const afterTheta = start.map((lane, index) => lane ^ D[index % 5]);
  const afterPi = [...afterTheta];
  for (const { from, to, offset } of PI_CYCLE) afterPi[to] = rotateLeft(afterTheta[from], offset);
  const end = afterPi.map((lane, index) => {
    const neighbour = (step) => afterPi[index - (index % 5) + ((index + step) % 5)];
    return lane ^ (~neighbour(1) & neighbour(2));
  });
  end[0] ^= roundConstant(round);
  return { start, C, D, afterTheta, afterPi, end };
}

export function laneOf(littleEndianBytes: Uint8Array) {
  return Buffer.from(littleEndianBytes).readBigUInt64LE();
}

/** Each block that a sponge absorbs, padded, and the 24 rounds that follow it. */
export function spongeBlocks(message: Uint8Array, rateBytes: number, firstPaddingByte: number) {
  const padded = new Uint8Array((Math.floor(message.length / rateBytes) + 1) * rateBytes);
  padded.set([...message, firstPaddingByte]);
  padded[padded.length - 1] ^= 0x80;
  let lanes = new Array<bigint>(25).fill(0n);
  return Array.from({ length: padded.length / rateBytes }, (_, block) => {
    const bytes = padded.slice(block * rateBytes, (block + 1) * rateBytes);
    lanes = lanes.map((lane, index) =>
      8 * index < rateBytes ? lane ^ laneOf(bytes.subarray(8 * index)) : lane,
    );
    const rounds = Array.from({ length: 24 }, (_, round) => {
      const steps = runRound(lanes, round);
      lanes = steps.end;
      return steps;
    });
    return { bytes, rounds };
  });
}

/** The 24 rounds of SHA3-256 on a message of less than one block. */
export function sha3Rounds(message: Uint8Array) {
  return spongeBlocks(message, 136, 0x06)[0].rounds;
}
