import { clsx } from 'clsx';
import { ToggleGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import styles from './controls.module.css';

interface ChoiceProps<Value extends string> {
  label: string;
  options: readonly { value: Value; label: string; title?: string }[];
  value: Value;
  onChange: (value: Value) => void;
  small?: boolean;
}

/** A row of options, exactly one of them chosen. */
export function Choice<Value extends string>({
  label,
  options,
  value,
  onChange,
  small,
}: ChoiceProps<Value>): ReactNode {
  return (
    <ToggleGroup.Root
      type="single"
      className={clsx(styles.choice, small && styles.smallChoice)}
      aria-label={label}
      value={value}
      // Left and Right belong to the debugger, also right after a click here, so Tab visits each option.
      rovingFocus={false}
      onValueChange={(chosen) => {
        if (chosen !== '') onChange(chosen as Value);
      }}
    >
      {options.map((option) => (
        <ToggleGroup.Item key={option.value} value={option.value} title={option.title}>
          {option.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
