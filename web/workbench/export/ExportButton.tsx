import { Download } from 'lucide-react';
import { useState, useTransition } from 'react';
import type { ReactNode } from 'react';
import { messageOf } from '../../../sim/errors.ts';
import type { Core, Drbg } from '../../../sim/image/manifest.ts';
import { forgetFailedDownloads, loadDebugInfo } from '../../state/catalogue/downloads.ts';
import { useOwnCores } from '../../state/catalogue/own-cores.ts';
import { Button } from '../../ui/Button.tsx';
import type { ButtonProps } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { saveFile } from '../../ui/save-file.ts';
import styles from './ExportButton.module.css';

interface ExportButtonProps extends ButtonProps {
  /** A shipped core or DRBG, or an edited core from `useOwnCores`, which brings its own sources. */
  subject: Core | Drbg;
}

export function ExportButton({ subject, ...button }: ExportButtonProps): ReactNode {
  const edited = useOwnCores(({ cores }) => cores.some(({ id }) => id === subject.id));
  const [isBusy, startExport] = useTransition();
  const [failure, setFailure] = useState<{ id: string; cause: string }>();

  async function download(): Promise<void> {
    try {
      const [{ libraryZip }, { sources }] = await Promise.all([
        import('./library-zip.ts').catch((cause: unknown) => {
          // A browser remembers a failed import until the page is reloaded.
          throw new Error('Its code did not load: check the connection and reload the page.', {
            cause,
          });
        }),
        loadDebugInfo(subject),
      ]);
      const { fileName, bytes } = libraryZip({ subject, sources, edited });
      saveFile(fileName, bytes, 'application/zip');
    } catch (error) {
      forgetFailedDownloads();
      setFailure({ id: subject.id, cause: messageOf(error) });
    }
  }

  return (
    <>
      <Button
        icon={Download}
        title={`Download ${subject.id} as a library for make, Arduino and PlatformIO`}
        aria-busy={isBusy}
        onClick={() => {
          if (isBusy) return;
          setFailure(undefined);
          startExport(download);
        }}
        {...button}
      >
        Export library
      </Button>
      {failure?.id === subject.id && (
        <div className={styles.problem}>
          <Notice>The export failed. {failure.cause}</Notice>
        </div>
      )}
    </>
  );
}
