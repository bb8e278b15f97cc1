import { clsx } from 'clsx';
import { CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './results.module.css';

interface VerdictProps {
  /** What is judged, for those who cannot see the layout. */
  label: string;
  /** Undefined: not known. */
  ok: boolean | undefined;
  title: string;
  /** It is about an earlier text, and the new result is on its way. */
  isStale?: boolean;
  children?: ReactNode;
}

export function Verdict({ label, ok, title, isStale, children }: VerdictProps): ReactNode {
  const Icon = ok === undefined ? CircleDashed : ok ? CircleCheck : CircleX;
  return (
    <section className={styles.verdict} aria-label={label} aria-busy={isStale}>
      <Icon aria-hidden className={clsx(ok && styles.good, ok === false && styles.bad)} />
      <h3 className={clsx(ok === undefined && 'muted')}>{title}</h3>
      {children && <div>{children}</div>}
    </section>
  );
}
