import type { ReactNode } from 'react';
import { useView } from '../session/store.ts';
import styles from './controls.module.css';
import { Track } from './Track.tsx';

/** The run, the present block and the present round, each in true proportion to its cycles. */
export function Timeline(): ReactNode {
  const { recording, moment } = useView();
  const { timeline } = recording;
  const { cycle } = moment;
  const common = { recording, cycle };
  return (
    <div className={styles.timeline} role="group" aria-label="Timeline">
      <span aria-hidden>blocks</span>
      <Track {...common} level="block" range={{ start: 0, end: timeline.totalCycles }} />
      <span aria-hidden>rounds</span>
      <Track {...common} level="round" range={timeline.spanAt('block', cycle)} />
      <span aria-hidden>phases</span>
      <Track {...common} level="phase" range={timeline.spanAt('round', cycle)} />
    </div>
  );
}
