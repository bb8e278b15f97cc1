/** In `length` items sorted by `keyAt`, the index of the last with a key up to `key`; else -1. */
export function lastAtOrBefore(
  length: number,
  keyAt: (index: number) => number,
  key: number,
): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyAt(middle) <= key) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
