import { clsx } from 'clsx';
import { CircleCheck, CircleMinus, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './HashPage.module.css';

/** The outcome of a comparison, in a shape as well as a colour. Undefined: nothing to compare. */
export function Mark({
  ok,
  children,
}: {
  ok: boolean | undefined;
  children: ReactNode;
}): ReactNode {
  const Icon = ok === undefined ? CircleMinus : ok ? CircleCheck : CircleX;
  return (
    <span className={clsx(styles.mark, ok === undefined ? 'muted' : ok ? styles.good : styles.bad)}>
      <Icon aria-hidden />
      <span>{children}</span>
    </span>
  );
}

export const VERDICT_IS_OK = { match: true, mismatch: false, unlisted: undefined };
