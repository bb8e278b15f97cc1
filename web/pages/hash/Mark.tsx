import { clsx } from 'clsx';
import { CircleCheck, CircleMinus, CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './HashPage.module.css';

const LOOKS = {
  true: { Icon: CircleCheck, className: styles.good },
  false: { Icon: CircleX, className: styles.bad },
  unsure: { Icon: TriangleAlert, className: styles.unsure },
  undefined: { Icon: CircleMinus, className: 'muted' },
};

interface MarkProps {
  /** Undefined: nothing to compare. */
  ok: boolean | 'unsure' | undefined;
  children: ReactNode;
}

/** The outcome of a comparison, in a shape as well as a colour. */
export function Mark({ ok, children }: MarkProps): ReactNode {
  const { Icon, className } = LOOKS[`${ok}`];
  return (
    <span className={clsx(styles.mark, className)}>
      <Icon aria-hidden />
      <span>{children}</span>
    </span>
  );
}

export const VERDICT_IS_OK = {
  match: true,
  mismatch: false,
  uncertain: 'unsure',
  unlisted: undefined,
} as const;
