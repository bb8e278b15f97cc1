import type { ReactNode } from 'react';
import styles from './window.module.css';

const LABEL_WIDTH = 62;
const HEIGHT = 10;

interface WayProps {
  width: number;
  round: number;
  rounds: number;
  /** The words in the window. */
  words: number;
}

/** All the words that Y passes in a block, a word a round, with the window where it stands now. */
export function Way({ width, round, rounds, words }: WayProps): ReactNode {
  const pitch = (width - LABEL_WIDTH) / (rounds + words);
  const ahead = rounds - round;
  const ticks = (first: number, count: number): string =>
    Array.from({ length: count }, (_, at) => `M${(first + at + 0.5) * pitch} 0v${HEIGHT}`).join('');
  return (
    <g role="img" aria-label={`Y has walked ${round} of ${rounds} words`}>
      <text y={HEIGHT - 1} fill="var(--muted)">
        Y’s way
      </text>
      <g transform={`translate(${LABEL_WIDTH} 0)`} strokeWidth={0.75 * pitch}>
        <path d={ticks(0, ahead)} data-tone="violet" stroke="var(--fill)" />
        <path d={ticks(ahead, words)} data-tone="teal" stroke="var(--ink)" />
        <path d={ticks(ahead + words, round)} stroke="var(--line)" />
        <rect
          className={styles.thumb}
          style={{ transform: `translateX(${ahead * pitch}px)` }}
          x={-1}
          y={-2.5}
          width={words * pitch + 2}
          height={HEIGHT + 5}
          rx={3}
          fill="none"
          stroke="var(--text)"
          strokeWidth={1.5}
        />
      </g>
    </g>
  );
}
