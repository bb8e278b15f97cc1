const THREE_DIGITS = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });

export const DEFAULT_CLOCK_MHZ = 16;

/** How long `cycles` take on a real chip, such as `0.84 ms`. */
export function chipTime(cycles: number, clockMhz: number): string {
  const microseconds = cycles / clockMhz;
  if (microseconds < 100) return `${THREE_DIGITS.format(microseconds)} µs`;
  if (microseconds < 999_500) return `${THREE_DIGITS.format(microseconds / 1e3)} ms`;
  return `${THREE_DIGITS.format(microseconds / 1e6)} s`;
}
