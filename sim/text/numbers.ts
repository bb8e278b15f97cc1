/** How numbers and bytes are written, everywhere. */

export function hexDigits(value: number | bigint, digits: number): string {
  return value.toString(16).padStart(digits, '0');
}

/** An address, such as `0x0228`. */
export function hexAddress(address: number): string {
  return `0x${hexDigits(address, 4)}`;
}

export function hexByte(value: number): string {
  return `0x${hexDigits(value, 2)}`;
}

export function toHex(bytes: ArrayLike<number>, separator = ''): string {
  return Array.from(bytes, (byte) => hexDigits(byte, 2)).join(separator);
}

const GROUPED = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 });

/** With thousands separators and at most one decimal, such as `13,412`. */
export function grouped(value: number | bigint): string {
  return GROUPED.format(value);
}

/** Such as `1 byte` or `1,024 bytes`. */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Such as `+192`, `−16` or `0`. */
export function signed(value: number): string {
  return value === 0 ? '0' : `${value > 0 ? '+' : '−'}${grouped(Math.abs(value))}`;
}

const roundings: (Intl.NumberFormat | undefined)[] = [];

export function roundedTo(value: number, decimals: number): number {
  // `toFixed` rounds 1086.85 down, where `grouped` rounds it up.
  const options = { maximumFractionDigits: decimals, useGrouping: false };
  const format = (roundings[decimals] ??= new Intl.NumberFormat('en-US', options));
  return Number.isFinite(value) ? Number(format.format(value)) : value;
}
