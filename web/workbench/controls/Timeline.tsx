import type { ReactNode } from 'react';
import { positionText } from '../../../sim/debugger/position.ts';
import { useShown, useView } from '../session/store.ts';
import styles from './controls.module.css';
import { costTexts } from './cost-texts.ts';
import { Track } from './Track.tsx';

/** A program's interrupts can be thousands of phases, too many for one track. */
const PHASES_OF_A_PROGRAM = 24;

function Cost({ text }: { text: string }): ReactNode {
  return (
    <div className={styles.cost}>
      <p>{text}</p>
    </div>
  );
}

/** The run, the present block and the present round, each in true proportion to its cycles. */
export function Timeline(): ReactNode {
  const { recording, moment } = useView();
  const { timeline } = recording;
  const { cycle } = moment;
  const position = positionText(recording.program, timeline.spanAt('phase', cycle));
  const common = { recording, cycle, position };
  const blockBytes = useShown(({ core }) => core?.blockBytes);
  const costs = costTexts(recording, cycle, blockBytes);
  const phases = recording.program.surroundings
    ? timeline.pageAt('phase', cycle, PHASES_OF_A_PROGRAM)
    : timeline.spanAt('round', cycle);
  const hasRounds = !recording.program.fromReset || timeline.blockCount > 0;
  return (
    <div className={styles.timeline} role="group" aria-label="Timeline">
      {hasRounds && (
        <>
          <span aria-hidden>blocks</span>
          <Track {...common} level="block" range={{ start: 0, end: timeline.totalCycles }} />
          <Cost text={costs.block} />
          <span aria-hidden>rounds</span>
          <Track {...common} level="round" range={timeline.spanAt('block', cycle)} />
          <Cost text={costs.round} />
        </>
      )}
      <span aria-hidden>phases</span>
      <Track {...common} level="phase" range={phases} />
      <Cost text={costs.phase} />
    </div>
  );
}
