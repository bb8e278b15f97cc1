import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { hexDigits } from '../../sim/text/numbers.ts';
import styles from './Figure.module.css';

/** The width of a digit, as a share of the font size. */
export const DIGIT_WIDTH = 0.6;

interface HexTextProps extends ComponentProps<'text'> {
  /** Least significant first. One that the chip has not computed yet is undefined. */
  bytes: ArrayLike<number | undefined>;
  /** The same bytes a step earlier. Those that differ are marked. */
  before?: ArrayLike<number | undefined>;
  /** What the missing bytes will be. They are written faintly, in place of dots. */
  coming?: ArrayLike<number | undefined>;
}

/** A word in hex, most significant byte first. */
export function HexText({ bytes, before = bytes, coming, ...text }: HexTextProps): ReactNode {
  // Neighbouring bytes of one look share an element, which keeps a step's repaint small.
  const runs: { look: string | undefined; digits: string }[] = [];
  for (let index = bytes.length - 1; index >= 0; index--) {
    const byte = bytes[index];
    const shown = byte ?? coming?.[index];
    const missing = shown === undefined ? styles.unknown : styles.coming;
    const look = byte === undefined ? missing : byte === before[index] ? undefined : styles.changed;
    const digits = shown === undefined ? '··' : hexDigits(shown, 2);
    const last = runs.at(-1);
    if (last && last.look === look) last.digits += digits;
    else runs.push({ look, digits });
  }
  if (runs.length === 1)
    return (
      <text className={clsx(styles.hex, runs[0].look)} {...text}>
        {runs[0].digits}
      </text>
    );
  return (
    <text className={styles.hex} {...text}>
      {runs.map(({ look, digits }, index) => (
        <tspan key={index} className={look}>
          {digits}
        </tspan>
      ))}
    </text>
  );
}
