import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Core } from '../../../../sim/image/manifest.ts';
import { grouped, signed } from '../../../../sim/text/numbers.ts';
import styles from './results.module.css';

const ROWS = {
  blockCycles: 'Cycles a block',
  cycles500: 'Cycles, 500 bytes',
  flashBytes: 'Flash bytes',
  ramBytes: 'RAM bytes',
} as const;

type Figure = keyof typeof ROWS;

function Change({ from, to }: { from: number; to: number }): ReactNode {
  if (from === to) return <span className="muted">same</span>;
  const percent = (100 * Math.abs(to - from)) / from;
  return (
    <span className={clsx(styles.change, to < from ? styles.good : styles.bad)}>
      {signed(to - from)} <small>{percent < 0.05 ? '<0.1' : percent.toFixed(1)} %</small>
    </span>
  );
}

interface FigureTableProps {
  original: Core | undefined;
  /** The user's own source has no original to set beside it. */
  isOwn: boolean;
  figures: Partial<Record<Figure, number>>;
  isStale: boolean;
}

export function FigureTable({ original, isOwn, figures, isStale }: FigureTableProps): ReactNode {
  return (
    <table className={styles.figures} aria-label="Figures" aria-busy={isStale}>
      <thead>
        <tr>
          <td />
          {!isOwn && <th scope="col">Original</th>}
          <th scope="col">Now</th>
          {!isOwn && <th scope="col">Change</th>}
        </tr>
      </thead>
      <tbody>
        {(Object.keys(ROWS) as Figure[]).map((figure) => {
          // Block cycles are 0 if nothing calls the block function any more.
          const now = figures[figure] ?? 0;
          return (
            <tr key={figure}>
              <th scope="row">{ROWS[figure]}</th>
              {!isOwn && <td className="muted">{original ? grouped(original[figure]) : '–'}</td>}
              <td>{now > 0 ? grouped(now) : '–'}</td>
              {!isOwn && (
                <td>{now > 0 && original && <Change from={original[figure]} to={now} />}</td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
