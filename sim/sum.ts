export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The cycles of some instructions, calls or steps together. */
export function totalCycles(parts: readonly { cycles: number }[]): number {
  return sum(parts.map(({ cycles }) => cycles));
}
