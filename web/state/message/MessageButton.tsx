import type { ReactNode } from 'react';
import type { TypedMessage } from '../../../sim/input/message.ts';
import { counted } from '../../../sim/text/numbers.ts';
import { Button } from '../../ui/Button.tsx';
import { Popup } from '../../ui/Popup.tsx';
import styles from './MessageEditor.module.css';
import { MessageEditor } from './MessageEditor.tsx';

const PREVIEW_LETTERS = 24;

interface MessageButtonProps {
  typed: TypedMessage;
  /** The message's length; undefined if it cannot be used. */
  bytes: number | undefined;
  problem: string | undefined;
  onChange: (typed: TypedMessage) => void;
  title?: string;
  /** For a page that opens the editor by other means too. */
  popup?: { open: boolean; onOpenChange: (open: boolean) => void };
}

/** Shows the start of the message, and opens its editor. */
export function MessageButton(props: MessageButtonProps): ReactNode {
  const { typed, bytes, problem, onChange, title = 'Change the message', popup } = props;
  const start = typed.source.slice(0, PREVIEW_LETTERS);
  const trigger = (
    <Button className={styles.trigger} title={title} data-key="m">
      <span className={`mono ${styles.preview}`}>
        {typed.format === 'text' ? JSON.stringify(start) : `hex ${start}`}
      </span>
      <span className="muted">{bytes === undefined ? 'invalid' : counted(bytes, 'byte')}</span>
    </Button>
  );
  return (
    <Popup label="Message" trigger={trigger} {...popup}>
      <MessageEditor typed={typed} problem={problem} onChange={onChange} />
    </Popup>
  );
}
