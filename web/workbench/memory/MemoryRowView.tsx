import { memo } from 'react';
import type { CSSProperties, ReactNode } from 'react';
import { hexDigits } from '../../../sim/text/numbers.ts';
import type { MemoryRow } from './memory-model.ts';
import styles from './memory.module.css';

interface MemoryRowProps {
  row: MemoryRow;
  top: number;
}

function MemoryRowView({ row: { address, runs, label }, top }: MemoryRowProps): ReactNode {
  return (
    <div className={styles.row} style={{ top }}>
      <span className={styles.address}>{hexDigits(address, 4)}</span>
      {runs.map(({ first, values, look }, index) => (
        <span
          key={index}
          className={styles.run}
          style={{ '--bytes': values.length } as CSSProperties}
          data-address={first}
          data-bytes={values.length}
          data-tone={look.tone}
          data-word={look.word === first || undefined}
          data-changed={look.changed || undefined}
          data-last={look.last}
          data-picked={look.picked}
          data-heat={look.heat}
        >
          {values.map((value) => hexDigits(value, 2)).join(' ')}
        </span>
      ))}
      <span className={styles.label} title={label}>
        {label}
      </span>
    </div>
  );
}

/** A step changes one row at most, and comparing is far cheaper than rendering. */
export const SteadyMemoryRow = memo(
  MemoryRowView,
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);
