import type { ReactNode } from 'react';
import { explainNext } from '../../../sim/debugger/explain.ts';
import { outputName } from '../../../sim/run/program.ts';
import { counted, toHex } from '../../../sim/text/numbers.ts';
import { Pane } from '../../ui/Pane.tsx';
import { useView } from '../session/store.ts';
import styles from './details.module.css';

const DIGEST_BYTES_SHOWN = 512;

export function NextPane(): ReactNode {
  const { recording, moment } = useView();
  const next = explainNext(recording.program, moment);
  if (!next) {
    const { stop, output } = recording;
    return (
      <Pane title={stop ? 'Stopped' : outputName(recording.program)}>
        <div className={styles.next} tabIndex={0} role="group" aria-label="Result">
          {stop ? (
            <p>The run ends here. Step back to see how it came to this.</p>
          ) : (
            <code className={styles.digest}>
              {toHex(output.subarray(0, DIGEST_BYTES_SHOWN))}
              {output.length > DIGEST_BYTES_SHOWN && '…'}
            </code>
          )}
        </div>
      </Pane>
    );
  }
  return (
    <Pane
      title="Next"
      controls={<code className={styles.assembly}>{next.assembly}</code>}
      aside={<span className="muted">{counted(next.cycles, 'cycle')}</span>}
    >
      <div className={styles.next} tabIndex={0} role="group" aria-label="Explanation">
        <p>{next.sentence}</p>
        <p className={styles.effects}>
          <code>{next.effects.join(' · ')}</code>
        </p>
      </div>
    </Pane>
  );
}
