/** What the models that work on byte strings share. */

/** Is shown the state as each round starts. The bytes may change after it returns. */
export type Watcher = (state: Uint8Array) => void;

export function xor(first: Uint8Array, ...others: Uint8Array[]) {
  const result = Uint8Array.from(first);
  for (const other of others) for (let at = 0; at < result.length; at++) result[at] ^= other[at];
  return result;
}

export function join(...parts: ArrayLike<number>[]) {
  const result = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (result.set(part, at), at + part.length), 0);
  return result;
}

export const zeros = (count: number) => new Uint8Array(count);

/** Pieces of `size` bytes. The last may be shorter. */
export function cut(bytes: Uint8Array, size: number) {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
}

export function littleEndian(value: number, length: number) {
  return Uint8Array.from({ length }, (_, index) => Math.floor(value / 256 ** index) % 256);
}

export const bigEndian = (value: number, length: number) => littleEndian(value, length).reverse();

/** The message, 80, the fewest zeros that make whole blocks, and the trailer. */
export function padWith(message: Uint8Array, blockBytes: number, trailer: Uint8Array) {
  const used = (message.length + 1 + trailer.length) % blockBytes;
  return join(message, [0x80], zeros((blockBytes - used) % blockBytes), trailer);
}
