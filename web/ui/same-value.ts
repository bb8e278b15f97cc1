/** Deep equality of plain data, quick enough to ask of every cell at every step. */
export function isSameValue(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return false;
  if (Array.isArray(left) || left instanceof Uint8Array) {
    const others = right as ArrayLike<unknown>;
    for (let index = 0; index < left.length; index++)
      if (!isSameValue(left[index], others[index])) return false;
    return left.length === others.length;
  }
  const [one, other] = [left, right] as Record<string, unknown>[];
  const keys = Object.keys(one);
  return (
    keys.length === Object.keys(other).length &&
    keys.every((key) => isSameValue(one[key], other[key]))
  );
}
