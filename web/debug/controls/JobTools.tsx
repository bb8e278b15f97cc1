import { Keyboard, Link } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../sim/text/numbers.ts';
import { messageParams } from '../../link/job.ts';
import type { Job } from '../../link/job.ts';
import { useLinkStore } from '../../link/link-store.ts';
import { formatLink } from '../../link/link.ts';
import { CorePicker } from '../../message/CorePicker.tsx';
import { MessageEditor } from '../../message/MessageEditor.tsx';
import { Button } from '../../ui/Button.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { Popup } from '../../ui/Popup.tsx';
import { prefer, useDialog } from '../session/store.ts';
import { changeJob } from '../session/use-session.ts';
import styles from './controls.module.css';

const PREVIEW_LETTERS = 24;

/** Spells out the core and the message, so that the link does not lean on today's defaults. */
function fullLink({ core, typed }: Job): string {
  const { page, params } = useLinkStore.getState().link;
  const job = { core: core.id, ...messageParams(typed) };
  return new URL(formatLink({ page, params: { ...job, ...params, ...job } }), location.href).href;
}

/** The debugger's part of the site's header. */
export function JobTools({ job, problem }: { job: Job; problem: string | undefined }): ReactNode {
  const { core, typed, message } = job;
  const start = typed.source.slice(0, PREVIEW_LETTERS);
  const messageButton = (
    <Button className={styles.message} title="Change the message (M)">
      <span className="mono">
        {typed.format === 'text' ? JSON.stringify(start) : `hex ${start}`}
      </span>
      <span className="muted">
        {message.value ? counted(message.value.length, 'byte') : 'invalid'}
      </span>
    </Button>
  );
  return (
    <>
      <CorePicker
        core={core}
        onChange={({ id }) => changeJob({ core: id })}
        popup={useDialog('core')}
      />
      <Popup label="Message" trigger={messageButton} {...useDialog('message')}>
        <MessageEditor
          typed={typed}
          problem={problem}
          onChange={(changed) => changeJob(messageParams(changed))}
        />
      </Popup>
      <CopyButton
        look="quiet"
        icon={Link}
        className={styles.copy}
        data-key="l"
        title="Copy a link to this moment (L)"
        text={() => fullLink(job)}
      >
        Copy link
      </CopyButton>
      <Button
        look="quiet"
        icon={Keyboard}
        label="Keys (?)"
        onClick={() => prefer({ dialog: 'keys' })}
      />
    </>
  );
}
