import { memo } from 'react';
import type { ComponentType, ReactNode } from 'react';

function isSame(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return false;
  const entries = Object.entries(left);
  return (
    entries.length === Object.keys(right).length &&
    entries.every(([key, value]) => isSame(value, (right as Record<string, unknown>)[key]))
  );
}

/** A model is built afresh at every step, but most of its cells stay equal and need no redrawing. */
export function memoByValue<Props extends object>(
  component: (props: Props) => ReactNode,
): ComponentType<Props> {
  return memo(component, isSame);
}
