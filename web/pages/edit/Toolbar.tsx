import { Download, RotateCcw, Upload } from 'lucide-react';
import { useRef } from 'react';
import type { ReactNode } from 'react';
import type { Core } from '../../../sim/image/manifest.ts';
import { counted } from '../../../sim/text/numbers.ts';
import { PAGES } from '../../state/link/pages.ts';
import { ExportButton } from '../../workbench/export/ExportButton.tsx';
import { useJobParams } from '../../state/link/job.ts';
import { navigate } from '../../state/link/link-store.ts';
import { Button } from '../../ui/Button.tsx';
import { downloadDraft } from './DraftNotices.tsx';
import { isChanged } from '../../state/drafts/draft.ts';
import { replaceDraft } from '../../state/drafts/store.ts';
import type { Slot } from '../../state/drafts/store.ts';
import styles from './EditPage.module.css';

const OTHER_PAGES = ['hash', 'debug', 'compare'];

interface ToolbarProps {
  original: Core;
  slot: Slot;
  /** The core that the text on screen builds to. Undefined if it does not, or not yet. */
  usable: Core | undefined;
  /** For a narrow screen, on which the results lie below the fold. */
  summary: string;
  onUpload: (files: File[]) => void;
}

export function Toolbar({
  original,
  slot: { draft, problem },
  usable,
  summary,
  onUpload,
}: ToolbarProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const params = useJobParams();
  const changed = counted(draft?.files.filter(isChanged).length ?? 0, 'file');
  const race = draft && { tab: 'race', rival: original.id };
  return (
    <div className={styles.toolbar}>
      <p className={styles.state}>
        <b>{draft ? 'Your draft' : 'The original'}</b>{' '}
        <span className="muted">
          {draft
            ? `${changed} changed · ${problem ? 'not saved' : 'saved in this browser'}`
            : 'Change a line, and the chip measures it.'}
        </span>
      </p>
      <p className={styles.narrowSummary} aria-hidden>
        {summary}
      </p>
      <div className={styles.group} role="group" aria-label="Draft">
        <Button
          icon={RotateCcw}
          disabled={!draft}
          onClick={() =>
            replaceDraft(original.id, undefined, 'The draft was reset to the original.')
          }
        >
          Reset
        </Button>
        <Button icon={Download} disabled={!draft} onClick={() => draft && downloadDraft(draft)}>
          Download draft
        </Button>
        <Button
          icon={Upload}
          title="A draft, or one source file"
          onClick={() => picker.current?.click()}
        >
          Upload
        </Button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            onUpload([...(target.files ?? [])]);
            target.value = '';
          }}
        />
      </div>
      <div className={styles.group} role="group" aria-label="Use this core">
        <span className={styles.lead}>Open in</span>
        {PAGES.filter(({ path }) => OTHER_PAGES.includes(path)).map(({ path, title, opening }) => (
          <Button
            key={path}
            disabled={!usable}
            onClick={() =>
              navigate({
                page: path,
                params: {
                  ...params,
                  core: usable?.id,
                  ...opening,
                  ...(path === 'compare' && race),
                },
              })
            }
          >
            {title}
          </Button>
        ))}
        <ExportButton subject={usable ?? original} disabled={!usable} />
      </div>
    </div>
  );
}
