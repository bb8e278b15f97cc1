import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './Pane.module.css';

interface PaneProps {
  title: string;
  /** For a pane whose controls say what it is. */
  hideTitle?: boolean;
  controls?: ReactNode;
  /** At the header's far end. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Pane({ title, hideTitle, controls, aside, children }: PaneProps): ReactNode {
  return (
    <section className={styles.pane} aria-label={title}>
      <header className={styles.header}>
        <h2 className={clsx(hideTitle && 'visually-hidden')}>{title}</h2>
        {controls}
        <div className={styles.aside}>{aside}</div>
      </header>
      {children}
    </section>
  );
}
