import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import layout from '../../../ui/page.module.css';
import styles from './parts.module.css';

interface CardProps {
  title: string;
  /** A line under the title. */
  note?: ReactNode;
  /** Buttons beside the title. */
  tools?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, note, tools, className, children }: CardProps): ReactNode {
  return (
    <section className={clsx(layout.card, className)} aria-label={title}>
      <header className={styles.header}>
        <h2>{title}</h2>
        {tools}
        {note && <p>{note}</p>}
      </header>
      {children}
    </section>
  );
}
