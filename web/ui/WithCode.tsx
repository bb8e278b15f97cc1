import type { ReactNode } from 'react';

/** A lesson's text, in which backticks mark code. */
export function WithCode({ text }: { text: string }): ReactNode {
  return text.split('`').map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part));
}
