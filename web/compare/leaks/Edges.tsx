import { useCallback } from 'react';
import type { ReactNode } from 'react';
import type { Core } from '../../../sim/image/manifest.ts';
import { counted } from '../../../sim/text/numbers.ts';
import { Card } from '../parts/Card.tsx';
import { Exports } from '../parts/Exports.tsx';
import { useTask } from '../runs/use-task.ts';
import { checkEdges } from './checks.ts';
import styles from './leaks.module.css';
import { VERDICTS } from './Verdict.tsx';

interface EdgesProps {
  core: Core;
  bytes: number;
  onChoose: (bytes: number) => void;
}

/** The same check at each length where buffering or padding may take another path. */
export function Edges({ core, bytes: chosen, onChoose }: EdgesProps): ReactNode {
  const { result: checks, problem } = useTask(useCallback(() => checkEdges(core), [core]));
  const records = (): Record<string, string | number>[] =>
    (checks ?? []).map(({ bytes, report: { verdict, cycles } }) => ({ bytes, verdict, cycles }));
  return (
    <Card
      title="Around a block's edge"
      note={`A run covers one length. These are the lengths near the end of a block of ${counted(core.blockBytes, 'byte')}, where buffering and padding may take other paths.`}
      tools={<Exports name={`leaks-${core.id}-edges`} records={records} disabled={!checks} />}
    >
      <div className={styles.edges}>
        {checks?.map(({ bytes, report: { verdict, cycles, constantTime } }) => {
          const { Icon, word } = VERDICTS[verdict];
          return (
            <button
              key={bytes}
              type="button"
              data-verdict={verdict}
              aria-pressed={bytes === chosen}
              onClick={() => onChoose(bytes)}
            >
              <b>
                {counted(bytes, 'byte')} <Icon role="img" aria-label={word} aria-hidden={false} />
              </b>
              <span>{constantTime ? counted(cycles, 'cycle') : word.toLowerCase()}</span>
            </button>
          );
        }) ?? <p className="muted">{problem ?? 'Checking…'}</p>}
      </div>
    </Card>
  );
}
