import { memo } from 'react';
import type { ReactNode } from 'react';
import { hexDigits } from '../../../sim/text/numbers.ts';
import type { MemoryRow } from './memory-model.ts';
import styles from './memory.module.css';

interface MemoryRowProps {
  row: MemoryRow;
  top: number;
}

function MemoryRowView({ row: { address, cells, label }, top }: MemoryRowProps): ReactNode {
  return (
    <div className={styles.row} style={{ top }}>
      <span className={styles.address}>{hexDigits(address, 4)}</span>
      {cells.map(({ value, tone, startsWord, changed, last, picked, heat }, index) => (
        <span
          key={index}
          className={styles.cell}
          data-address={address + index}
          data-tone={tone}
          data-word={startsWord || undefined}
          data-changed={changed || undefined}
          data-last={last}
          data-picked={picked}
          data-heat={heat}
        >
          {hexDigits(value, 2)}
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
