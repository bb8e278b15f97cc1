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
  /** From one group of bytes to the next, to set them apart. It needs a `fontSize`. */
  pitch?: number;
  groupBytes?: number;
}

/** A word in hex, most significant byte first. */
export function HexText({
  bytes,
  before = bytes,
  coming,
  pitch,
  groupBytes = 1,
  ...given
}: HexTextProps): ReactNode {
  // Spaces, since a place for each digit would have the browser lay out and paint each by itself.
  const gapAfter = (index: number): string =>
    pitch !== undefined && index > 0 && index % groupBytes === 0 ? ' ' : '';
  const text =
    pitch === undefined
      ? given
      : {
          ...given,
          wordSpacing: (
            pitch -
            (2 * groupBytes + 1) * DIGIT_WIDTH * Number(given.fontSize)
          ).toFixed(2),
        };
  // Neighbouring bytes of one look share an element, which keeps a step's repaint small.
  const runs: { look: string | undefined; digits: string }[] = [];
  for (let index = bytes.length - 1; index >= 0; index--) {
    const byte = bytes[index];
    const shown = byte ?? coming?.[index];
    const missing = shown === undefined ? styles.unknown : styles.coming;
    const look = byte === undefined ? missing : byte === before[index] ? undefined : styles.changed;
    const digits = (shown === undefined ? '··' : hexDigits(shown, 2)) + gapAfter(index);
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
      {runs.map(({ look, digits }, index) =>
        look ? (
          <tspan key={index} className={look}>
            {digits}
          </tspan>
        ) : (
          digits
        ),
      )}
    </text>
  );
}
