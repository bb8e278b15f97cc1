import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './controls.module.css';

export interface ButtonProps extends ComponentProps<'button'> {
  look?: 'plain' | 'primary' | 'quiet';
  small?: boolean;
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
}

export function Button({
  look = 'plain',
  small,
  icon: Icon,
  label,
  className,
  children,
  ...button
}: ButtonProps): ReactNode {
  const classes = clsx(
    styles.button,
    styles[look],
    small && styles.small,
    !children && styles.iconOnly,
    className,
  );
  return (
    <button type="button" className={classes} aria-label={label} title={label} {...button}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
