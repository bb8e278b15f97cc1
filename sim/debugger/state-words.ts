/** The algorithm's named words at a moment, as its state markers place them. */
import { wordName } from '../text/names.ts';
import type { StateBinding } from '../run/scene.ts';
import { addressRange, wordBytes } from '../run/words.ts';

export interface StateWord {
  /** As shown, such as `e` or `lane (1,3)`. */
  name: string;
  /** In memory order. */
  addresses: number[];
  /** Least significant first, with any interleaving and complement undone. */
  bytes: Uint8Array;
}

export function stateWord(
  { marker, address }: StateBinding,
  index: number,
  data: Uint8Array,
): StateWord {
  const first = address + index * marker.wordBytes;
  const bytes = wordBytes(data.subarray(first, first + marker.wordBytes), marker.order);
  const inverted = index < 32 && (marker.inverted >>> index) & 1;
  return {
    name: wordName(marker.name, index, marker.count),
    addresses: addressRange(first, marker.wordBytes),
    bytes: inverted ? bytes.map((byte) => ~byte) : bytes,
  };
}

export function stateWords(binding: StateBinding, data: Uint8Array): StateWord[] {
  return Array.from({ length: binding.marker.count }, (_, index) =>
    stateWord(binding, index, data),
  );
}
