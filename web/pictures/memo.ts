import { memo } from 'react';
import type { ComponentType, ReactNode } from 'react';

function isSame(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return false;
  if (Array.isArray(left) || left instanceof Uint8Array) {
    const others = right as ArrayLike<unknown>;
    for (let index = 0; index < left.length; index++)
      if (!isSame(left[index], others[index])) return false;
    return left.length === others.length;
  }
  const [one, other] = [left, right] as Record<string, unknown>[];
  const keys = Object.keys(one);
  return (
    keys.length === Object.keys(other).length && keys.every((key) => isSame(one[key], other[key]))
  );
}

/** A model is built afresh at every step, but most of its cells stay equal and need no redrawing. */
export function memoByValue<Props extends object>(
  component: (props: Props) => ReactNode,
): ComponentType<Props> {
  return memo(component, isSame);
}
