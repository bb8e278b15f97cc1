/**
 * A word on its way from one box to another, just after the step that moved it. It flies over a
 * drawing that is already up to date and then vanishes, so no key waits for it, and under reduced
 * motion or in a saved file there is nothing of it. Give it a `key` that changes with the moment.
 */
import type { CSSProperties, ReactNode } from 'react';
import type { Tone } from '../ui/tones.ts';
import styles from './Figure.module.css';
import type { Box } from './Target.tsx';

interface FlightProps {
  from: Box;
  to: Box;
  name: string;
  tone: Tone;
}

export function Flight({ from, to, name, tone }: FlightProps): ReactNode {
  const width = Math.min(from.width, to.width);
  const height = Math.min(from.height, to.height);
  const [start, end] = [from, to].map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
  const style = { '--x': `${start[0] - end[0]}px`, '--y': `${start[1] - end[1]}px` };
  return (
    <g transform={`translate(${end.join(' ')})`} data-tone={tone} aria-hidden>
      <g className={styles.flight} style={style as CSSProperties} data-flight={name}>
        <rect x={-width / 2} y={-height / 2} {...{ width, height }} rx={5} />
        <text y={5}>{name}</text>
      </g>
    </g>
  );
}
